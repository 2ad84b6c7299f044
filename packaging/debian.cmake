# One package holds the libraries, their headers and the programs.

# dpkg-shlibdeps adds what the programs link. These are loaded at run time, or built against.
set(depends libegl1 libgl1)
if(TARGET zui_render)
  list(APPEND depends libvulkan1)
endif()
list(FILTER all_needs EXCLUDE REGEX "^zui::")
foreach(need IN LISTS all_needs)
  list(GET zui_where_${need} 0 package)
  list(APPEND depends ${package})
endforeach()
install(FILES ${zui_NOTICES} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "mesa-vulkan-drivers | vulkan-icd, libgl1-mesa-dri, libatk-bridge2.0-0")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), g++")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "immediate-mode UI toolkit for tools")
set(CPACK_PACKAGE_DESCRIPTION [[
ZUI is a C++20 UI toolkit with an editor core and a 3D transform gizmo, drawn
through Vulkan or OpenGL. This package holds its libraries, headers and CMake
files, a glTF scene editor, a trace viewer and the example tools.]])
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
