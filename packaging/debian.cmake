# One package holds the libraries, their headers and the programs.

# dpkg-shlibdeps adds what the programs link. These are for building against the libraries.
set(depends pkg-config)
list(FILTER all_needs EXCLUDE REGEX "^zui::")
foreach(need IN LISTS all_needs)
  list(GET zui_where_${need} 0 package)
  list(APPEND depends ${package})
endforeach()
install(FILES ${zui_NOTICES} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# These are loaded at run time, so no tool sees them.
set(recommends "")
if(TARGET zui_render)
  list(APPEND depends libvulkan1)
  list(APPEND recommends "mesa-vulkan-drivers | vulkan-icd")
endif()
if(PkgConfig::zui_atk IN_LIST all_needs)
  list(APPEND recommends libatk-bridge2.0-0)
endif()
list(REMOVE_DUPLICATES depends)
list(SORT depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), g++")

# For packages that link zui::render, and for the loader's cache.
if(TARGET zui_render)
  get_target_property(soversion zui_render SOVERSION)
  file(CONFIGURE OUTPUT shlibs CONTENT "libzui_render ${soversion} zui (>= ${PROJECT_VERSION})\n")
  file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_BINARY_DIR}/triggers)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "immediate-mode UI toolkit for tools")
set(CPACK_PACKAGE_DESCRIPTION [[
ZUI is a C++20 UI toolkit with an editor core and a 3D transform gizmo, drawn
through Vulkan. This package holds its libraries, headers and CMake files, a
glTF scene editor, and the example tools.]])
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The ZUI authors <zui@example.org>")
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
