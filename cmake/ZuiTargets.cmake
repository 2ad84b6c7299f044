# Every target of the project is declared through one of these functions.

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
# Declares and installs zui::<name>, with public headers in include/ and private ones in src/.
# It finds the libraries itself. If one is missing, the rest of the calling file is skipped.
macro(zui_library name)
  zui_declare_library(${ARGV})
  if(NOT TARGET zui_${name})
    return()
  endif()
endmacro()

function(zui_declare_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "SOURCES;PUBLIC;PRIVATE")
  zui_gather(${name} complete ${arg_PUBLIC} ${arg_PRIVATE})
  if(NOT complete)
    return()
  endif()

  set(target zui_${name})
  set(public PUBLIC)
  if(NOT arg_SOURCES)
    set(public INTERFACE)
    add_library(${target} INTERFACE)
  elseif(arg_SHARED)
    add_library(${target} SHARED ${arg_SOURCES})
    # Source stays compatible throughout a major version, and binaries throughout a minor one.
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  else()
    add_library(${target} STATIC ${arg_SOURCES})
  endif()
  add_library(zui::${name} ALIAS ${target})
  target_include_directories(${target}
    ${public} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  zui_link(${name} ${public} ${arg_PUBLIC})
  zui_link(${name} PRIVATE ${arg_PRIVATE})
  zui_install_library(${name})

  if(arg_SOURCES)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
    # Position-independent code otherwise never inlines one exported function into another.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    zui_configure_target(${target})
  else()
    target_compile_features(${target} INTERFACE cxx_std_20)
  endif()
endfunction()

# zui_link(name PUBLIC|PRIVATE|INTERFACE libraries...)
# Links zui::<name>, and notes in ZUI_NEEDS what the installed package must find for it.
function(zui_link name scope)
  get_target_property(type zui_${name} TYPE)
  foreach(library IN LISTS ARGN)
    set(need ${library})
    if(NOT library MATCHES "^zui::")
      zui_read_dependency(${library})
      if(dependency_BUILD_ONLY OR dependency_INSTALLED_AS)
        set(need ${dependency_INSTALLED_AS})
        set(library $<BUILD_INTERFACE:${library}> $<INSTALL_INTERFACE:${need}>)
      endif()
    endif()
    target_link_libraries(zui_${name} ${scope} ${library})
    if(NOT (type STREQUAL "SHARED_LIBRARY" AND scope STREQUAL "PRIVATE"))
      set_property(TARGET zui_${name} APPEND PROPERTY ZUI_NEEDS ${need})
    endif()
  endforeach()
endfunction()

# zui_program(name [INSTALL] SOURCES ... LINK libraries...)
function(zui_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  zui_configure_target(${name})
  if(arg_INSTALL)
    zui_install_program(${name})
  endif()
endfunction()
