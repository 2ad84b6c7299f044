include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/zui)
set(installed "")
set(needs "")
set(all_needs "")
foreach(name IN LISTS zui_components)
  if(TARGET zui_${name})
    set_target_properties(zui_${name} PROPERTIES EXPORT_NAME ${name})
    add_dependencies(zui-installed zui_${name})
    install(DIRECTORY ../${zui_folder_${name}}/include/zui TYPE INCLUDE OPTIONAL)
    # A file for each library, so that find_package() can load only some.
    install(TARGETS zui_${name} EXPORT zui-${name}-targets
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT zui-${name}-targets NAMESPACE zui:: DESTINATION ${package})

    # The installed package must find what the library links, less what only building it needs.
    get_property(libraries TARGET zui_${name} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM libraries REPLACE "^.<LINK_ONLY:(.+)>$" "\\1")
    list(FILTER libraries INCLUDE REGEX "^([A-Za-z0-9_]+::.+|glfw)$")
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
  DESTINATION ${package})

install(FILES ${zui_NOTICES} DESTINATION ${CMAKE_INSTALL_DATADIR}/zui)

foreach(program zui-editor zui-trace)
  if(TARGET ${program})
    install(FILES ${program}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${program}.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
