if(TARGET zui_logview AND TARGET zui_nodes)
  zui_test(tools
    SOURCES logview_test.cpp nodes_test.cpp
    LINK zui_logview zui_nodes zui::testing zui_test_desktop)
  target_compile_definitions(test-tools PRIVATE
    ZUI_LOGVIEW="$<TARGET_FILE:zui-logview>" ZUI_NODES="$<TARGET_FILE:zui-nodes>")
  add_dependencies(test-tools zui-logview zui-nodes)
  # Its files parse many of the same headers.
  set_target_properties(test-tools PROPERTIES UNITY_BUILD ON)
endif()
