find_package(FastFloat CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# Reading a trace needs no UI.
add_library(zui_trace_reader STATIC
  arguments.cpp builder.cpp input.cpp names.cpp pairing.cpp reader.cpp zones.cpp)
target_include_directories(zui_trace_reader PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(zui_trace_reader PUBLIC zui::base
  PRIVATE FastFloat::fast_float ICU::uc nlohmann_json::nlohmann_json ZLIB::ZLIB)
zui_configure_target(zui_trace_reader)
