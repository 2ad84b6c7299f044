# A toolchain file for the browser, with conda-forge's Emscripten and what libraries.sh builds.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
file(GLOB zui_emscripten
  ${zui_cache}/zui-emscripten/emscripten/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
if(NOT zui_emscripten)
  message(FATAL_ERROR "Emscripten is not in ${zui_cache}/zui-emscripten. `./dev build web` fetches it.")
endif()
include(${zui_emscripten})
set(CMAKE_C_FLAGS_INIT -sSUPPORT_LONGJMP=wasm)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
# The Binaryen that comes with Emscripten is too old to optimise what that links.
set(CMAKE_CXX_LINKER_LAUNCHER env EM_BINARYEN_ROOT=${zui_cache}/zui-emscripten/binaryen)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-version-check)
zui_use_cross_libraries(web)
