function(zui_find_glslc)
  find_program(ZUI_GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin)
  if(NOT ZUI_GLSLC)
    set(zui_lacks ${zui_lacks} "the shader compiler (on Debian, glslc)" PARENT_SCOPE)
  endif()
endfunction()

# zui_shaders(target SOURCES...)
# Compiles each GLSL file to a list of SPIR-V words. Whoever links `target` can write
# `#include <spirv/NAME.inc>` between the braces of an array.
function(zui_shaders target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/spirv)
  file(MAKE_DIRECTORY ${folder})
  foreach(source IN LISTS ARGN)
    set(output ${folder}/${source}.inc)
    # Vulkan 1.2's SPIR-V, since under 1.3's `discard` needs a device feature that hosts may lack.
    add_custom_command(OUTPUT ${output}
      COMMAND ${ZUI_GLSLC} --target-env=vulkan1.2 -Werror -mfmt=num -MD -MF ${output}.d
        -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
      DEPENDS ${source}
      DEPFILE ${output}.d
      COMMENT "Compiling shader ${source}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_library(${target} INTERFACE ${outputs})
  target_include_directories(${target} INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
