# Private: its headers are not installed. Each system has a folder in src/.
# Whoever uses EndSignals links the thread library, which the toolkit does without.
zui_library(os
  SOURCES
    src/linux/end_signals.cpp
    src/linux/files.cpp
    src/linux/folders.cpp
    src/linux/streams.cpp
    src/paths.cpp
    src/text.cpp
  PUBLIC zui::base
  PRIVATE FastFloat::fast_float)
