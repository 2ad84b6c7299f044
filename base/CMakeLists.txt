zui_library(base PUBLIC glm::glm tl::expected)
# All text is UTF-8, a program's own literals too. MSVC would read them in the system's code page.
target_compile_options(zui_base INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/utf-8>)
if(EMSCRIPTEN)
  # By default nothing catches an exception, the heap cannot grow, and the stack is 64 kB.
  target_compile_options(zui_base INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions>)
  target_link_options(zui_base INTERFACE -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endif()
