# The install rules of single targets. packaging/ has the rest.

if(ZUI_INSTALL)
  include(GNUInstallDirs)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/zui)  # The host's has its own name.
  endif()
  set(zui_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zui)
  # Builds all that `cmake --install` needs.
  add_custom_target(zui-installed)
endif()

function(zui_install_library name)
  if(NOT ZUI_INSTALL)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY zui_installed_components ${name})
  set_target_properties(zui_${name} PROPERTIES EXPORT_NAME ${name})
  add_dependencies(zui-installed zui_${name})
  install(DIRECTORY include/ TYPE INCLUDE FILES_MATCHING PATTERN *.hpp)
  # A file for each library, so that find_package() can load only some.
  install(TARGETS zui_${name} EXPORT zui-${name}-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT zui-${name}-targets NAMESPACE zui:: DESTINATION ${zui_package_folder})
endfunction()

function(zui_install_program name)
  if(NOT ZUI_INSTALL)
    return()
  endif()
  # The program finds zui::render wherever the two are moved together.
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries})
  add_dependencies(zui-installed ${name})
  install(TARGETS ${name})
endfunction()
