# A toolchain file that compiles for Windows with Zig's Clang and libc++, as a second opinion. It
# cannot link, since libraries.sh builds with libstdc++.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
zui_use_zig(x86_64-windows-gnu)
zui_use_cross_libraries(windows)
