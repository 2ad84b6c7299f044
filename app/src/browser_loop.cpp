#include "browser_loop.hpp"

#include <algorithm>
#include <limits>

#include <emscripten/emscripten.h>

#include <zui/fonts/text_engine.hpp>
#include <zui/fonts/typeface.hpp>
#include <zui/testing/detail/tree_json.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "platform/web/browser_window.hpp"
#include "platform/web/page.hpp"

namespace zui::detail {
namespace {

struct BrowserLoop {
  App* app = nullptr;
  Runtime* runtime = nullptr;
  UiFunction body{};
  std::function<std::optional<Seconds>()> idle_time{};
  float wheel_step = 1;
  std::string tree{};
};

BrowserLoop& loop() {
  static BrowserLoop the_loop;
  return the_loop;
}

}  // namespace

void run_in_browser(App& app, Runtime& runtime, const UiFunction& body,
                    std::function<std::optional<Seconds>()> idle_time) {
  const auto measured_body = [&body](Ui& ui) {
    body(ui);
    loop().wheel_step = wheel_step(ui.theme());
  };
  loop() = {&app, &runtime, measured_body, std::move(idle_time)};
  // The compiler must assume that this call reads all that the loop can reach, and so stores it.
  zui_page_run(&loop());
  // An exception, even one of JavaScript's, would destroy the callers' variables, which `body`
  // refers to. A trap runs no destructor and leaves the stack pointer here. page.js catches it.
  __builtin_trap();
}

extern "C" {

/// Returns the seconds until the next step is due, or -1 once the program has ended.
EMSCRIPTEN_KEEPALIVE double zui_step() {
  BrowserLoop& self = loop();
  const bool flinging = BrowserWindow::current() != nullptr && BrowserWindow::current()->fling();
  if (!self.app->step(self.body)) {
    self.app->finish();
    return -1;
  }
  BrowserWindow::current()->follow(self.runtime->context, self.runtime->last_output(),
                                   self.wheel_step);
  const std::optional<Seconds> idle = flinging ? Seconds(0) : self.idle_time();
  return idle ? std::max(0.0, idle->count()) : std::numeric_limits<double>::infinity();
}

EMSCRIPTEN_KEEPALIVE int zui_exit_status() { return loop().runtime->exit_status; }
EMSCRIPTEN_KEEPALIVE void zui_store() { loop().runtime->settings.save(); }
EMSCRIPTEN_KEEPALIVE void zui_quit() { loop().app->quit(); }

EMSCRIPTEN_KEEPALIVE bool zui_may_close() {
  Runtime& runtime = *loop().runtime;
  if (!runtime.may_close) return true;
  runtime.end_edits();
  loop().app->wake();
  return runtime.may_close();
}

EMSCRIPTEN_KEEPALIVE void zui_add_font(const std::uint8_t* bytes, std::size_t size) {
  App& app = *loop().app;
  const Result<Typeface> font = Typeface::from_bytes({bytes, size});
  if (!font) return app.report("cannot use one of the site's fonts: " + font.error().message);
  app.context().text_engine().add_font(*font);
  app.wake();
}

/// The text lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* zui_tree() {
  loop().tree = testing::tree_json(loop().app->context().semantic_tree());
  return loop().tree.c_str();
}

}  // extern "C"
}  // namespace zui::detail
