zui_test(widgets
  SOURCES ../support/allocations.cpp controls_test.cpp display_test.cpp
    misuse_test.cpp ownership_test.cpp palette_test.cpp scoped_theme_test.cpp tooltip_test.cpp
  LINK zui::testing
  INCLUDE zui/src)
zui_test(menus SOURCES menu_letters_test.cpp text_menu_test.cpp LINK zui::testing)
find_package(fmt REQUIRED)
zui_test(undo SOURCES ../support/allocations.cpp undo_test.cpp LINK zui::testing fmt::fmt)
if(NOT CMAKE_CROSSCOMPILING)  # It needs the libraries' headers on the compiler's own path.
  add_test(NAME format_error
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/format_error_test.py ${CMAKE_CXX_COMPILER})
endif()
zui_test(dialogs SOURCES ../support/allocations.cpp dialogs_test.cpp LINK zui::testing zui::os
  INCLUDE zui/src)

if(TARGET zui_gallery)
  zui_test(gallery SOURCES gallery_test.cpp LINK zui::testing zui_gallery)
  target_compile_definitions(test-gallery PRIVATE ZUI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
