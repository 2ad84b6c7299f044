// The platform, and the functions through which the page's scripts send it their events.

#include <emscripten/emscripten.h>

#include <zui/fonts/detail/decode_utf8.hpp>

#include "platform/web/browser_window.hpp"
#include "platform/web/page.hpp"

namespace zui::detail {
namespace {

/// A page learns what the clipboard holds only when the user pastes.
class BrowserClipboard final : public Clipboard {
 public:
  static std::string& known() {
    static std::string text;
    return text;
  }

  std::string text() override { return known(); }
  void set_text(std::string_view text) override {
    known() = text;
    zui_page_set_clipboard(text.data(), text.size());
  }
  bool defer_paste() override {
    zui_page_paste();
    return true;
  }
};

class BrowserPlatform final : public Platform {
 public:
  // Events come between steps, and the page does the waiting.
  void wait(std::optional<Seconds> /*timeout*/) override {}
  void wake() override { zui_page_wake(); }
  bool several_windows() const override { return false; }
  std::shared_ptr<Clipboard> clipboard() override { return std::make_shared<BrowserClipboard>(); }

 private:
  Result<std::unique_ptr<Window>> create_window(const WindowOptions& options) override {
    if (BrowserWindow::current() != nullptr) return fail("a page's canvas holds only one window");
    return std::make_unique<BrowserWindow>(options);
  }
};

void send(decltype(Event::what) what) {
  if (BrowserWindow* window = BrowserWindow::current()) window->on_input(std::move(what));
}

Key key_named(const char* name, std::size_t size) {
  return parse_key({name, size}).value_or(Key::None);
}

/// Zero for a name in ASCII, as every Key's is.
char32_t letter_named(const char* name, std::size_t size) {
  std::size_t length = 0;
  const char32_t code = size > 0 ? decode_utf8({name, size}, length) : 0;
  return length > 1 ? code : 0;
}

}  // namespace

std::unique_ptr<Platform> system_platform() { return std::make_unique<BrowserPlatform>(); }

Result<std::unique_ptr<GlContext>> offscreen_gl_context() {
  return fail("a page draws only in its canvas, and not with --headless");
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void zui_resize(int width, int height, double ratio) {
  if (auto* window = BrowserWindow::current()) window->on_resize({width, height}, ratio);
}

EMSCRIPTEN_KEEPALIVE void zui_visibility(bool hidden, bool context_lost) {
  if (auto* window = BrowserWindow::current()) window->on_visibility(hidden, context_lost);
}

EMSCRIPTEN_KEEPALIVE void zui_move(double x, double y) {
  if (auto* window = BrowserWindow::current()) window->on_move({x, y});
}

EMSCRIPTEN_KEEPALIVE void zui_wheel(double x, double y, bool in_notches) {
  if (in_notches) return send(WheelEvent{{x, y}});
  if (auto* window = BrowserWindow::current()) window->on_scroll({x, y});
}

EMSCRIPTEN_KEEPALIVE void zui_touch(Touch::Phase phase, int finger, double x, double y,
                                    double seconds) {
  if (auto* window = BrowserWindow::current()) {
    window->on_touch({phase, finger, {x, y}, Seconds(seconds)});
  }
}

EMSCRIPTEN_KEEPALIVE void zui_leave() { send(PointerLeaveEvent{}); }
EMSCRIPTEN_KEEPALIVE void zui_focus(bool focused) { send(WindowFocusEvent{focused}); }

EMSCRIPTEN_KEEPALIVE void zui_button(PointerButton button, bool down) {
  send(ButtonEvent{button, down});
}

EMSCRIPTEN_KEEPALIVE bool zui_is_key(const char* name, std::size_t size) {
  return key_named(name, size) != Key::None;
}

EMSCRIPTEN_KEEPALIVE void zui_key(const char* label, std::size_t label_size, const char* place,
                                  std::size_t place_size, const char* symbol,
                                  std::size_t symbol_size, bool down, bool repeat) {
  send(KeyEvent{key_named(label, label_size), key_named(place, place_size), down, repeat,
                key_named(symbol, symbol_size), letter_named(symbol, symbol_size)});
}

EMSCRIPTEN_KEEPALIVE void zui_text(const char* text, std::size_t size) {
  send(TextEvent{{text, size}});
}

EMSCRIPTEN_KEEPALIVE void zui_composition(const char* text, std::size_t size) {
  send(CompositionEvent{{text, size}});
}

EMSCRIPTEN_KEEPALIVE void zui_clipboard(const char* text, std::size_t size) {
  BrowserClipboard::known().assign(text, size);
}

/// Each path ends in a NUL.
EMSCRIPTEN_KEEPALIVE void zui_drop(const char* paths, std::size_t size) {
  FileDropEvent drop;
  for (std::size_t at = 0; at < size; at += drop.paths.back().size() + 1) {
    drop.paths.emplace_back(paths + at);
  }
  send(std::move(drop));
}

}  // extern "C"
}  // namespace zui::detail
