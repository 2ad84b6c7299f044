zui_test(ui
  SOURCES
    ../support/allocations.cpp
    allocation_test.cpp
    canvas_test.cpp
    dialog_input_test.cpp
    frame_test.cpp
    input_test.cpp
    keyboard_test.cpp
    layout_test.cpp
    paint_test.cpp
    popup_test.cpp
    retained_test.cpp
    widgets_test.cpp
  LINK zui::testing)
