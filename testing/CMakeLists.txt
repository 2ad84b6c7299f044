zui_library(testing
  SOURCES
    src/audit.cpp
    src/builtin_commands.cpp
    src/contrast.cpp
    src/driver.cpp
    src/driver_windows.cpp
    src/gestures.cpp
    src/harness.cpp
    src/json_writer.cpp
    src/lexer.cpp
    src/list_search.cpp
    src/monkey.cpp
    src/query.cpp
    src/recorder.cpp
    src/references.cpp
    src/script.cpp
    src/tree_json.cpp
    src/words.cpp
  PUBLIC zui::ui
  PRIVATE zui::os nlohmann_json::nlohmann_json)
# Its files all parse the same headers.
set_target_properties(zui_testing PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
