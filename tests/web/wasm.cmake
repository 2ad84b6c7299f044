# With Emscripten, tests/CMakeLists.txt reads this file for the tests that need no system. Node runs them.

target_compile_definitions(zui_test_support PUBLIC CATCH_CONFIG_NO_POSIX_SIGNALS)
target_link_options(zui_test_support INTERFACE -O1 -sEXIT_RUNTIME)
add_subdirectory(base)
add_subdirectory(render_data)
add_subdirectory(zui)
add_subdirectory(web)

zui_program(probe SOURCES web/probe.cpp LINK zui::app)
target_compile_options(probe PRIVATE -O0)
target_link_options(probe PRIVATE -O1 -sASSERTIONS)
zui_web_page(probe FOLDER probe TITLE "Probe <b>&amp;")

add_custom_target(web-tests)
add_dependencies(web-tests probe test-base test-render_data test-ui test-touch)
