if(TARGET zui-trace)
  find_package(ZLIB REQUIRED)
  zui_test(trace SOURCES reader_test.cpp viewer_test.cpp
    LINK zui_trace_viewer zui::testing zui_test_desktop ZLIB::ZLIB)
  target_compile_definitions(test-trace PRIVATE ZUI_TRACE="$<TARGET_FILE:zui-trace>")
  add_dependencies(test-trace zui-trace)
endif()
