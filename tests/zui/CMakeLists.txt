zui_test(ui
  SOURCES
    ../support/allocations.cpp
    allocation_test.cpp
    canvas_test.cpp
    click_or_drag_test.cpp
    dialog_input_test.cpp
    frame_test.cpp
    habits_test.cpp
    held_keys_test.cpp
    identity_test.cpp
    input_test.cpp
    keyboard_test.cpp
    layout_test.cpp
    out_of_view_test.cpp
    paint_test.cpp
    passes_test.cpp
    popup_test.cpp
    random_identity_test.cpp
    rects_test.cpp
    replaced_item_test.cpp
    retained_test.cpp
    stacking_test.cpp
    tab_place_test.cpp
    twins_test.cpp
    wheel_test.cpp
    widgets_test.cpp
  LINK zui::testing)

if(NOT CMAKE_CROSSCOMPILING)  # It needs the libraries' headers on the compiler's own path.
  add_test(NAME shortcut_error
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/shortcut_error_test.py ${CMAKE_CXX_COMPILER})
endif()
