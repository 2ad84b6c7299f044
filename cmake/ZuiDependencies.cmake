# How to find each target that a library of ZUI links. The installed package uses this file too.
# Each has its Debian package, and then the arguments of find_package().
set(zui_where_CLI11::CLI11 libcli11-dev CLI11 CONFIG)
set(zui_where_draco::draco libdraco-dev draco CONFIG)
set(zui_where_FastFloat::fast_float libfast-float-dev FastFloat CONFIG)
set(zui_where_fmt::fmt libfmt-dev fmt CONFIG)
set(zui_where_Freetype::Freetype libfreetype-dev Freetype)
set(zui_where_glfw libglfw3-dev glfw3 3.3 CONFIG)
set(zui_where_glm::glm libglm-dev glm CONFIG)
set(zui_where_ICU::uc libicu-dev ICU COMPONENTS uc)
set(zui_where_meshoptimizer::meshoptimizer libmeshoptimizer-dev meshoptimizer CONFIG)
set(zui_where_nlohmann_json::nlohmann_json nlohmann-json3-dev nlohmann_json CONFIG)
set(zui_where_PNG::PNG libpng-dev PNG)
set(zui_where_Threads::Threads libc6-dev Threads)
set(zui_where_tl::expected libexpected-dev tl-expected CONFIG)
set(zui_where_Vulkan::Headers libvulkan-dev Vulkan 1.3)

# Not every system has a CMake package for these, or one that works. Each has its Debian package, its
# usual package and TARGETS, and then the files to look for if there are none.
set(zui_where_zui_external::atk libatk1.0-dev atk HEADERS atk/atk.h glib.h glibconfig.h
  FOLDERS atk-1.0 glib-2.0 glib-2.0/include LIBRARIES atk-1.0 gobject-2.0 glib-2.0)
set(zui_where_zui_external::atk_bridge libatk-bridge2.0-dev atk-bridge HEADERS atk-bridge.h
  FOLDERS at-spi2-atk/2.0)
set(zui_where_zui_external::dbus libdbus-1-dev DBus1
  HEADERS dbus/dbus.h dbus/dbus-arch-deps.h FOLDERS dbus-1.0 dbus-1.0/include LIBRARIES dbus-1)
set(zui_where_zui_external::fontconfig libfontconfig-dev Fontconfig TARGETS Fontconfig::Fontconfig
  HEADERS fontconfig/fontconfig.h LIBRARIES fontconfig)
set(zui_where_zui_external::harfbuzz libharfbuzz-dev harfbuzz TARGETS harfbuzz::harfbuzz harfbuzz
  HEADERS hb.h FOLDERS harfbuzz LIBRARIES harfbuzz)
set(zui_where_zui_external::imgui libimgui-dev imgui TARGETS imgui::imgui
  HEADERS imgui.h FOLDERS imgui LIBRARIES imgui stb)
set(zui_where_zui_external::rapidjson rapidjson-dev RapidJSON TARGETS RapidJSON rapidjson
  HEADERS rapidjson/reader.h)
set(zui_where_zui_external::turbojpeg libturbojpeg0-dev libjpeg-turbo
  TARGETS libjpeg-turbo::turbojpeg libjpeg-turbo::turbojpeg-static
  HEADERS turbojpeg.h LIBRARIES turbojpeg)
set(zui_where_zui_external::wayland libwayland-dev Wayland HEADERS wayland-client.h
  LIBRARIES wayland-client)
set(zui_where_zui_external::webp libwebp-dev WebP TARGETS WebP::webp webp
  HEADERS webp/decode.h LIBRARIES webp)
set(zui_where_zui_external::x11 libx11-dev X11 HEADERS X11/Xlib.h LIBRARIES X11)
set(zui_where_zui_external::xcb libxcb1-dev XCB HEADERS xcb/xcb.h LIBRARIES xcb)
set(zui_where_zui_external::xkbcommon libxkbcommon-dev xkbcommon HEADERS xkbcommon/xkbcommon.h
  LIBRARIES xkbcommon)

# Only their headers are compiled in, so users of an installed ZUI do not need them.
set(zui_build_only "CLI11|FastFloat|fmt|nlohmann_json")

# Sets `result` to the first of these targets that exists.
function(zui_first_target result)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      set(${result} ${target} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

function(zui_find_external target package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "TARGETS;HEADERS;FOLDERS;LIBRARIES")
  set(folders "")
  zui_first_target(libraries ${arg_TARGETS})
  if(arg_TARGETS AND NOT libraries)
    # From vcpkg, Conan or another prefix that the user names, but not the system's own: Debian's
    # harfbuzz fails if a host finds it again, and its libjpeg-turbo names files of another package.
    find_package(${package} CONFIG QUIET NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH)
    zui_first_target(libraries ${arg_TARGETS})
  endif()
  if(NOT libraries)
    if(CMAKE_DISABLE_FIND_PACKAGE_${package})
      return()
    endif()
    foreach(name IN LISTS arg_LIBRARIES)
      find_library(ZUI_LIBRARY_${name} ${name})
      mark_as_advanced(ZUI_LIBRARY_${name})
      list(APPEND libraries "${ZUI_LIBRARY_${name}}")
    endforeach()
    # GLib keeps a header beside its library.
    list(TRANSFORM libraries REPLACE "/[^/]*$" "" OUTPUT_VARIABLE beside)
    foreach(header IN LISTS arg_HEADERS)
      string(MAKE_C_IDENTIFIER ZUI_FOLDER_OF_${header} variable)
      find_path(${variable} ${header} PATHS ${beside} PATH_SUFFIXES ${arg_FOLDERS})
      mark_as_advanced(${variable})
      list(APPEND folders "${${variable}}")
    endforeach()
    if("${libraries};${folders}" MATCHES -NOTFOUND)
      return()
    endif()
  endif()
  add_library(${target} INTERFACE IMPORTED)
  set_target_properties(${target} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${folders}" INTERFACE_LINK_LIBRARIES "${libraries}")
endfunction()

# Makes `target` known in this folder, if it can be found. A host's own is used as it is.
function(zui_find target)
  list(SUBLIST zui_where_${target} 1 -1 how)
  if(NOT TARGET ${target} AND target MATCHES "^zui_external::")
    zui_find_external(${target} ${how})
  elseif(NOT TARGET ${target})
    find_package(${how} QUIET)
  endif()
endfunction()

# Finds these targets, and adds those that are missing to the list zui_lacks, in words. The caller
# defines zui_load(name), which declares zui::<name> if it can.
function(zui_require)
  foreach(need IN LISTS ARGN)
    if(need MATCHES "^zui::(.+)")
      zui_load(${CMAKE_MATCH_1})
      set(words ${need})
    else()
      zui_find(${need})
      list(GET zui_where_${need} 0 1 where)
      string(REGEX REPLACE "(.+);(.+)" "\\2 (on Debian, \\1)" words "${where}")
    endif()
    if(NOT TARGET ${need})
      list(APPEND zui_lacks "${words}")
    endif()
  endforeach()
  set(zui_lacks "${zui_lacks}" PARENT_SCOPE)
endfunction()
