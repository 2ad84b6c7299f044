# Private: its headers are not installed. Each system has a folder in src/.
# Whoever uses EndSignals links the thread library, which the toolkit does without.
set(system_sources clock.cpp end_signals.cpp files.cpp folders.cpp paths.cpp streams.cpp)
if(WIN32)
  list(APPEND system_sources windows.cpp)
  list(TRANSFORM system_sources PREPEND src/windows/)
else()
  list(TRANSFORM system_sources PREPEND src/linux/)
endif()
if(EMSCRIPTEN)
  # It has Linux's file functions, over memory.
  list(TRANSFORM system_sources REPLACE linux/end_signals web/end_signals)
endif()
zui_library(os
  SOURCES ${system_sources} src/files.cpp src/paths.cpp src/streams.cpp src/text.cpp
  PUBLIC zui::base
  PRIVATE FastFloat::fast_float)
