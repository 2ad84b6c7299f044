# Every target of the project is declared through one of these functions.

function(zui_configure_target target)
  target_compile_options(${target} PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wconversion $<$<BOOL:${ZUI_WERROR}>:-Werror>>)
  target_compile_features(${target} PUBLIC cxx_std_20)
endfunction()

# zui_library(name [SHARED] SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
# Declares zui::<name>, with public headers in include/ and private ones in src/.
function(zui_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED" "" "SOURCES;PUBLIC;PRIVATE")
  set(kind STATIC)
  if(arg_SHARED)
    set(kind SHARED)
  endif()
  add_library(zui_${name} ${kind} ${arg_SOURCES})
  add_library(zui::${name} ALIAS zui_${name})
  set_target_properties(zui_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  target_include_directories(zui_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
  target_link_libraries(zui_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  # Position-independent code otherwise never inlines one exported function into another.
  target_compile_options(zui_${name} PRIVATE -fno-semantic-interposition)
  zui_configure_target(zui_${name})
endfunction()

# zui_program(name SOURCES ... LINK libraries...)
function(zui_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  zui_configure_target(${name})
endfunction()
