if(TARGET zui_trace_reader)
  find_package(ZLIB REQUIRED)
  zui_test(trace SOURCES reader_test.cpp LINK zui_trace_reader ZLIB::ZLIB)
endif()
