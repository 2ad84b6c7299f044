include(CMakePackageConfigHelpers)

# What find_package(zui) reads.
set(installed "")
set(needs "")
set(all_needs "")
foreach(name IN LISTS zui_components)
  if(TARGET zui_${name})
    get_property(libraries TARGET zui_${name} PROPERTY ZUI_NEEDS)
    list(APPEND installed ${name})
    list(APPEND all_needs ${libraries})
    string(APPEND needs "set(zui_needs_${name} \"${libraries}\")\n")
  endif()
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
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zui)

install(FILES ${zui_NOTICES} DESTINATION ${CMAKE_INSTALL_DATADIR}/zui)

if(TARGET zui-editor)
  install(FILES zui-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES zui-editor.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
