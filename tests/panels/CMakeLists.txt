zui_test(panels SOURCES ../support/allocations.cpp editing_test.cpp inspector_test.cpp outliner_test.cpp
  LINK zui::editor_panels zui::testing)
