zui_library(testing
  SOURCES
    src/driver.cpp
    src/harness.cpp
    src/query.cpp
    src/words.cpp
  PUBLIC zui::ui)
