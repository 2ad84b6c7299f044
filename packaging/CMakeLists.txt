include(CMakePackageConfigHelpers)

# What find_package(zui) reads.
get_property(installed GLOBAL PROPERTY zui_installed_components)
set(needs "")
set(all_needs "")
foreach(name IN LISTS installed)
  get_property(libraries TARGET zui_${name} PROPERTY ZUI_NEEDS)
  list(APPEND all_needs ${libraries})
  list(JOIN libraries " " libraries)
  string(APPEND needs "  set(zui_needs_${name} ${libraries})\n")
endforeach()
list(JOIN installed " " components)
file(RELATIVE_PATH notices
  ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/zui ${CMAKE_INSTALL_FULL_DATADIR}/zui/NOTICES.txt)
configure_file(zui-config.cmake.in zui-config.cmake @ONLY)
write_basic_package_version_file(zui-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/zui-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/zui-config-version.cmake
  ${PROJECT_SOURCE_DIR}/cmake/ZuiDependencies.cmake
  DESTINATION ${zui_package_folder})

# ZUI's licence and those of what is compiled in, as one file. Debian looks for it as `copyright`.
set(licences ${PROJECT_SOURCE_DIR}/LICENSE ${CMAKE_CURRENT_SOURCE_DIR}/NOTICES.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${licences})
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${licences}
  OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES.txt COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/zui)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES.txt
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/zui RENAME copyright)

if(TARGET zui-editor)
  install(FILES zui-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES zui-editor.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
