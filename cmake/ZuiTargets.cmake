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
    set(folder ${zui_folder_${name}})
    add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
  endif()
endfunction()

function(zui_configure_target target)
  # A host could do nothing about our warnings.
  if(PROJECT_IS_TOP_LEVEL OR ZUI_WERROR)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wconversion $<$<BOOL:${ZUI_WERROR}>:-Werror>)
  endif()
  # Clang 19 reports a deprecated call inside libstdc++ 12's stable_sort. GCC still reports ours.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  target_compile_features(${target} PUBLIC cxx_std_20)
endfunction()

# zui_library(name [SHARED] [SOURCES ...] [PUBLIC libraries...] [PRIVATE libraries...])
# Declares and installs zui::<name>, with public headers in include/zui/ and private ones in src/. If
# it lacks a library, or anything else in zui_lacks, the rest of the calling file is skipped.
macro(zui_library name)
  zui_declare_library(${ARGV})
  if(NOT TARGET zui_${name})
    return()
  endif()
endmacro()

function(zui_declare_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "SOURCES;PUBLIC;PRIVATE")
  zui_require(${arg_PUBLIC} ${arg_PRIVATE})
  list(JOIN zui_lacks ", " words)
  if(words AND (PROJECT_IS_TOP_LEVEL OR ZUI_COMPONENTS OR ZUI_BUILD_EXAMPLES OR ZUI_BUILD_TESTS))
    message(FATAL_ERROR "zui::${name} needs ${words}.")
  elseif(words)
    message(STATUS "zui::${name} is left out: it needs ${words}")
    return()
  endif()

  set(target zui_${name})
  set(public INTERFACE)
  if(arg_SOURCES)
    set(public PUBLIC)
    set(kind STATIC)
    if(arg_SHARED)
      set(kind SHARED)
    endif()
    add_library(${target} ${kind} ${arg_SOURCES})
    # Source stays compatible throughout a major version, and binaries throughout a minor one.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(${target} PRIVATE src)
    # Position-independent code otherwise never inlines one exported function into another.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    zui_configure_target(${target})
  else()
    add_library(${target} INTERFACE)
    target_compile_features(${target} INTERFACE cxx_std_20)
  endif()
  add_library(zui::${name} ALIAS ${target})
  target_include_directories(${target}
    ${public} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  zui_link(${name} ${public} ${arg_PUBLIC})
  zui_link(${name} PRIVATE ${arg_PRIVATE})

  if(ZUI_INSTALL)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    add_dependencies(zui-installed ${target})
    install(DIRECTORY include/zui TYPE INCLUDE OPTIONAL FILES_MATCHING PATTERN *.hpp)
    # A file for each library, so that find_package() can load only some.
    install(TARGETS ${target} EXPORT zui-${name}-targets
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT zui-${name}-targets NAMESPACE zui:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zui)
  endif()
endfunction()

# zui_link(name PUBLIC|PRIVATE|INTERFACE libraries...)
# Links zui::<name>, and notes in ZUI_NEEDS what the installed package must find for it.
function(zui_link name scope)
  foreach(library IN LISTS ARGN)
    if(library STREQUAL "fmt::fmt")
      target_compile_definitions(zui_${name} PRIVATE FMT_HEADER_ONLY)  # A host's may differ.
    endif()
    if(library IN_LIST zui_build_only)
      set(library $<BUILD_INTERFACE:${library}>)
    else()
      set_property(TARGET zui_${name} APPEND PROPERTY ZUI_NEEDS ${library})
    endif()
    target_link_libraries(zui_${name} ${scope} ${library})
  endforeach()
endfunction()

# zui_program(name [INSTALL] SOURCES ... LINK libraries...)
function(zui_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  zui_configure_target(${name})
  if(arg_INSTALL AND ZUI_INSTALL)
    # The program finds zui::render wherever the two are moved together.
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries})
    add_dependencies(zui-installed ${name})
    install(TARGETS ${name})
  endif()
endfunction()
