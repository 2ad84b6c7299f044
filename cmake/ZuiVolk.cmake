# Finds volk's header, and its source or else its library.
function(zui_find_volk)
  find_path(ZUI_VOLK_INCLUDE_DIR volk.h HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES volk)
  find_file(ZUI_VOLK_SOURCE volk.c HINTS ${ZUI_VOLK_INCLUDE_DIR} NO_DEFAULT_PATH)
  if(NOT ZUI_VOLK_SOURCE)
    find_library(ZUI_VOLK_LIBRARY NAMES libvolk.a volk HINTS $ENV{VULKAN_SDK}/lib)
  endif()
  if(NOT ZUI_VOLK_INCLUDE_DIR OR NOT (ZUI_VOLK_SOURCE OR ZUI_VOLK_LIBRARY))
    set(zui_lacks ${zui_lacks} "volk (on Debian, libvulkan-volk-dev)" PARENT_SCOPE)
  endif()
endfunction()

# zui_embed_volk(target)
# Builds volk into a shared library, and keeps its symbols there. volk's function pointers have the
# loader's own names, so a host that calls libvulkan would otherwise jump into one of them.
function(zui_embed_volk target)
  if(ZUI_VOLK_SOURCE)
    target_sources(${target} PRIVATE ${ZUI_VOLK_SOURCE})
    # As C++, so that a host need not have C enabled.
    set_source_files_properties(${ZUI_VOLK_SOURCE} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS -w)
  else()
    target_link_libraries(${target} PRIVATE ${ZUI_VOLK_LIBRARY})
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${ZUI_VOLK_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hide_volk.map)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
