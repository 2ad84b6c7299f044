# The libraries that ZUI needs on Windows and in the browser: static, and without the parts that ZUI
# never calls. ../libraries.sh runs this. Configuring writes their headers and CMake packages into
# CMAKE_INSTALL_PREFIX, and building adds the archives.
cmake_minimum_required(VERSION 3.25)
project(zui_libraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)

set(prefix ${CMAKE_INSTALL_PREFIX})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
set(CMAKE_C_COMPILER_LAUNCHER ccache)
set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(EMSCRIPTEN)
  # FreeType and libpng call setjmp, which must work as the program's exceptions do.
  set(CMAKE_C_FLAGS "-Os -DNDEBUG -w -sSUPPORT_LONGJMP=wasm")
else()
  set(CMAKE_C_FLAGS "-O2 -DNDEBUG -w")
endif()
set(CMAKE_CXX_FLAGS ${CMAKE_C_FLAGS})
file(MAKE_DIRECTORY ${prefix}/include ${prefix}/share/licences)

# package(name target version [ARCHIVE name] [INCLUDE folder] [DEFINE macros...]
#         [LINK libraries...] [USES the packages of those libraries...])
# Writes the package that find_package(name) reads. The version may be one of Debian's.
function(package name target version)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "ARCHIVE;INCLUDE" "LINK;DEFINE;USES")
  set(file ${prefix}/lib/cmake/${name}/${name}Config)
  configure_file(package.cmake.in ${file}.cmake @ONLY)
  string(REGEX MATCH "[0-9]+\\.[0-9.]*[0-9]" version "${version}")
  write_basic_package_version_file(${file}Version.cmake
    VERSION ${version} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
endfunction()

# library(name folder files...)
# Declares a static library of files, or patterns, below a folder of SOURCES. Sets `root` to that
# folder and `version` to its package's.
macro(library name folder)
  set(root ${SOURCES}/${folder})
  string(REGEX MATCH "^[^/]+" source ${folder})
  file(COPY_FILE ${SOURCES}/${source}/debian/copyright ${prefix}/share/licences/${source}.txt)
  file(STRINGS ${SOURCES}/${source}/debian/changelog version LIMIT_COUNT 1)
  string(REGEX MATCH "\\(.*" version "${version}")
  set(files ${ARGN})
  list(TRANSFORM files PREPEND ${root}/)
  file(GLOB files ${files})
  add_library(${name} STATIC ${files})
endmacro()

# headers(folder patterns...): copies files from below `root` into that folder of include/.
function(headers folder)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB files ${ARGN})
  file(COPY ${files} DESTINATION ${prefix}/include/${folder})
endfunction()

# header_only(name target debian-package "files" [arguments of package()...])
# Links to Linux's own headers. A cross compiler must never see the rest of /usr/include.
function(header_only name target debian files)
  foreach(file IN LISTS files)
    file(CREATE_LINK /usr/include/${file} ${prefix}/include/${file} SYMBOLIC)
  endforeach()
  execute_process(COMMAND dpkg-query -W "-f=\${Version}" ${debian} OUTPUT_VARIABLE version ERROR_QUIET)
  if(NOT version)
    message(FATAL_ERROR "Install Debian's ${debian}, and try again.")
  endif()
  file(COPY_FILE /usr/share/doc/${debian}/copyright ${prefix}/share/licences/${name}.txt)
  package(${name} ${target} ${version} ${ARGN})
endfunction()

header_only(Catch2 Catch2::Catch2 catch2 catch2)
header_only(CLI11 CLI11::CLI11 libcli11-dev CLI)
header_only(FastFloat FastFloat::fast_float libfast-float-dev fast_float)
header_only(fmt fmt::fmt libfmt-dev fmt DEFINE FMT_HEADER_ONLY)
header_only(glm glm::glm libglm-dev glm)
header_only(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev nlohmann)
header_only(RapidJSON RapidJSON rapidjson-dev rapidjson)
header_only(tl-expected tl::expected libexpected-dev tl)

include(text.cmake)
if(WIN32)
  include(desktop.cmake)
endif()
