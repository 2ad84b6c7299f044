#pragma once

// What imports.js implements. Lengths are in the canvas's physical pixels.

#include <cstddef>

extern "C" {

/// Makes the canvas's WebGL context current, reports its size, and starts to send its input.
void zui_page_open();
/// From now on the page calls zui_step() whenever there may be something to do.
void zui_page_run(const void* loop);
/// Has the page call zui_step() soon.
void zui_page_wake();
void zui_page_set_title(const char* text, std::size_t size);
void zui_page_set_cursor(const char* css_name);
/// Says whether the drag under way should go on past the edge of the browser's window.
void zui_page_set_endless_drag(bool endless);
/// Says whether the focused control takes text, and where its caret is.
void zui_page_set_typing(bool typing, bool secret, double x, double y, double height);
void zui_page_set_clipboard(const char* text, std::size_t size);
/// Asks the browser for the clipboard's text, passes it to zui_clipboard(), and sends Ctrl+V.
void zui_page_paste();
/// Fetches a font that has the character, if the site has one, and passes it to zui_add_font().
void zui_page_fetch_font(char32_t character, bool emoji);
}
