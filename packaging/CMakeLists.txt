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

install(FILES ${zui_NOTICES} DESTINATION ${CMAKE_INSTALL_DATADIR}/zui)
# Debian wants the same under another name, without the text that every system has.
file(READ ${zui_NOTICES} text)
string(REGEX REPLACE "(\nApache License 2.0\n-+\n\n).*"
  "\\1See share/zui/NOTICES.txt, or on Debian /usr/share/common-licenses/Apache-2.0.\n" text "${text}")
file(CONFIGURE OUTPUT copyright CONTENT "@text@" @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TARGET zui-editor)
  install(FILES zui-editor.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES zui-editor.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
