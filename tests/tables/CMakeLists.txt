zui_test(tables
  SOURCES ../support/allocations.cpp columns_test.cpp copy_find_test.cpp data_table_test.cpp
    remember_test.cpp
  LINK zui::app)
# Its files all parse the same headers.
set_target_properties(test-tables PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(../support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
