zui_test(code
  SOURCES completion_test.cpp document_test.cpp editing_test.cpp view_test.cpp
    ../support/allocations.cpp
  LINK zui::testing)
