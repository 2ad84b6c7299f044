# A toolchain file that compiles for macOS with conda-forge's Zig. It has none of Apple's frameworks,
# so it only shows that the code compiles.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
zui_use_zig(aarch64-macos)
zui_use_cross_libraries(macos)
