# For the toolchain files.
set(zui_cache "$ENV{XDG_CACHE_HOME}")
if(NOT zui_cache)
  set(zui_cache "$ENV{HOME}/.cache")
endif()

# Makes find_package() see what libraries.sh built for this system, and none of Linux's libraries.
macro(zui_use_cross_libraries system)
  set(zui_cross_prefix ${zui_cache}/zui-libraries/${system}/prefix)
  list(APPEND CMAKE_FIND_ROOT_PATH ${zui_cross_prefix})
  list(APPEND CMAKE_PREFIX_PATH ${zui_cross_prefix})
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
  # CMake's own Find modules do not know what a static library links.
  set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)
endmacro()
