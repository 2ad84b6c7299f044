zui_library(base PUBLIC glm::glm tl::expected)
# All text is UTF-8, a program's own literals too. MSVC would read them in the system's code page.
target_compile_options(zui_base INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/utf-8>)
