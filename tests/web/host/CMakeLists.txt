# A user's project with a page of its own, as docs/web.md shows it.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

add_subdirectory(../../.. zui)
add_executable(my-tool ../../../examples/hello/hello.cpp)
target_link_libraries(my-tool PRIVATE zui::app)
zui_web_page(my-tool TITLE "My tool")
