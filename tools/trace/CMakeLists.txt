find_package(FastFloat CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(ZLIB REQUIRED)
# nlohmann's parser alone would take half of the time that opening a large trace may.
zui_require(zui_external::rapidjson)
if(zui_lacks)
  message(FATAL_ERROR "zui-trace needs ${zui_lacks}.")
endif()

# Reading a trace needs no UI.
add_library(zui_trace_reader STATIC
  arguments.cpp builder.cpp input.cpp names.cpp pairing.cpp reader.cpp zones.cpp)
target_include_directories(zui_trace_reader PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(zui_trace_reader PUBLIC zui::base
  PRIVATE FastFloat::fast_float ICU::uc ZLIB::ZLIB zui_external::rapidjson)
# RapidJSON 1.1 adds to a null pointer to see whether its empty stack has room.
target_compile_options(zui_trace_reader PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
zui_configure_target(zui_trace_reader)

# The viewer is apart from its window, so that tests can drive it with no display or GPU.
find_package(fmt CONFIG REQUIRED)
add_library(zui_trace_viewer STATIC
  browser_files.cpp description.cpp loader.cpp panels.cpp sample.cpp viewer.cpp)
target_link_libraries(zui_trace_viewer PUBLIC zui_trace_reader zui::app PRIVATE fmt::fmt)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(zui_trace_viewer PUBLIC Threads::Threads)
endif()
zui_configure_target(zui_trace_viewer)

zui_program(zui-trace INSTALL SOURCES main.cpp LINK zui_trace_viewer)
zui_web_page(zui-trace FOLDER site/trace TITLE "ZUI Trace")
