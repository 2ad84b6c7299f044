zui_test(ui
  SOURCES
    canvas_test.cpp
    frame_test.cpp
    input_test.cpp
    keyboard_test.cpp
    layout_test.cpp
    paint_test.cpp
    popup_test.cpp
    retained_test.cpp
    widgets_test.cpp
  LINK zui::testing)

# Apart, since it replaces the global operator new.
zui_test(allocation SOURCES allocation_test.cpp LINK zui::testing)
