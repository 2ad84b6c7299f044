zui_library(testing
  SOURCES
    src/builtin_commands.cpp
    src/driver.cpp
    src/harness.cpp
    src/json_writer.cpp
    src/lexer.cpp
    src/query.cpp
    src/recorder.cpp
    src/references.cpp
    src/script.cpp
    src/words.cpp
  PUBLIC zui::ui)
# Its files all parse the same headers.
set_target_properties(zui_testing PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(gpu)
