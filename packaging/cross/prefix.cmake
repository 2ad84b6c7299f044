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

macro(zui_use_zig target)
  set(CMAKE_C_COMPILER ${zui_cache}/zui-zig/bin/zig cc -target ${target})
  set(CMAKE_CXX_COMPILER ${zui_cache}/zui-zig/bin/zig c++ -target ${target})
  # Zig would add debug information and run-time checks. With the two macros, the iterators of
  # arrays and string views are classes, as they are in MSVC's library.
  set(CMAKE_CXX_FLAGS_INIT "-g0 -fno-sanitize=undefined -Wpedantic \
-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW")
  # Nothing is linked, so CMake must not try to, or look for the tools.
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_INSTALL_NAME_TOOL true)
endmacro()
