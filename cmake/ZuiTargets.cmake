# Every target of the project is declared through one of these functions.

# Reads the folder of zui::<name>, once.
function(zui_load name)
  get_property(loaded GLOBAL PROPERTY zui_loaded)
  if(NOT DEFINED zui_folder_${name})
    list(JOIN zui_components ", " known)
    message(FATAL_ERROR "ZUI_COMPONENTS names \"${name}\", but the components are: ${known}")
  elseif(NOT name IN_LIST loaded)
    set_property(GLOBAL APPEND PROPERTY zui_loaded ${name})
    set(zui_lacks "")
    set(zui_advice "")
    set(folder ${zui_folder_${name}})
    add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
  endif()
endfunction()

# Adds compiler options that only GCC and Clang know.
function(zui_gnu_options target scope)
  if(NOT WIN32)
    target_compile_options(${target} ${scope} ${ARGN})
  elseif(NOT MSVC)  # Not for the resource compiler.
    target_compile_options(${target} ${scope} "$<$<COMPILE_LANGUAGE:CXX>:${ARGN}>")
  endif()
endfunction()

function(zui_configure_target target)
  # A host could do nothing about our warnings.
  if(PROJECT_IS_TOP_LEVEL OR ZUI_WERROR)
    zui_gnu_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${ZUI_WERROR}>:-Werror>)
  endif()
  # Warning 5030 is for attributes such as [[gnu::noinline]], which are hints and rightly ignored.
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj;/wd5030>")
  # Clang 19 reports a deprecated call inside libstdc++ 12's stable_sort. GCC still reports ours.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  target_compile_features(${target} PUBLIC cxx_std_20)
endfunction()

# zui_library(name [SHARED] [OPTIONAL] [SOURCES ...] [PUBLIC libraries...] [PRIVATE libraries...])
# Declares zui::<name>, with public headers in include/zui/ and private ones in src/. If it lacks a
# library, or anything else in zui_lacks, the rest of the calling file is skipped. Where the
# library was asked for, that is an error. Only ZUI_COMPONENTS asks for one that is OPTIONAL.
macro(zui_library name)
  cmake_parse_arguments(arg "SHARED;OPTIONAL" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  zui_require(${arg_PUBLIC} ${arg_PRIVATE})
  list(JOIN zui_lacks ", " words)
  if(words AND ("${name}" IN_LIST ZUI_COMPONENTS OR (NOT arg_OPTIONAL AND
      (PROJECT_IS_TOP_LEVEL OR ZUI_COMPONENTS OR ZUI_BUILD_EXAMPLES OR ZUI_BUILD_TESTS))))
    message(FATAL_ERROR "zui::${name} needs ${words}.${zui_advice}")
  elseif(words)
    message(STATUS "zui::${name} is left out: it needs ${words}${zui_advice}")
    return()
  endif()

  if(arg_SOURCES)
    if(arg_SHARED)
      add_library(zui_${name} SHARED ${arg_SOURCES})
    else()
      add_library(zui_${name} STATIC ${arg_SOURCES})
    endif()
    list(TRANSFORM arg_PRIVATE REPLACE "^(${zui_build_only})::.+" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(zui_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    target_include_directories(zui_${name} PRIVATE src include)
    # Position-independent code otherwise never inlines one exported function into another.
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND NOT EMSCRIPTEN)
      target_compile_options(zui_${name} PRIVATE -fno-semantic-interposition)
    endif()
    if(NOT EMSCRIPTEN)
      set_target_properties(zui_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    zui_configure_target(zui_${name})
  else()
    add_library(zui_${name} INTERFACE)
    target_link_libraries(zui_${name} INTERFACE ${arg_PUBLIC})
    target_compile_features(zui_${name} INTERFACE cxx_std_20)
  endif()
  target_include_directories(zui_${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  add_library(zui::${name} ALIAS zui_${name})
endmacro()

# zui_program(name [INSTALL] SOURCES ... LINK libraries...)
function(zui_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  zui_configure_target(${name})
  if(WIN32)
    zui_windows_program(${name})
  endif()
  if(arg_INSTALL AND ZUI_INSTALL)
    # The program finds zui::render wherever the two are moved together.
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries})
    add_dependencies(zui-installed ${name})
    install(TARGETS ${name})
  endif()
endfunction()
