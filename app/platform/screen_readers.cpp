#include "platform/screen_readers.hpp"

namespace zui::detail {

ScreenReaders::ScreenReaders(std::string program, std::function<void()> wake)
    : program_(std::move(program)), exchange_(std::make_shared<Exchange>(std::move(wake))) {}

ScreenReaders::~ScreenReaders() {
  if (!server_.joinable()) return;
  key_filter() = nullptr;
  // A bus that does not answer holds the server for many seconds, which must not hold the exit.
  constexpr Seconds patience{0.25};
  exchange_->stop(patience) ? server_.join() : server_.detach();
}

void ScreenReaders::start() {
  started_ = true;
#ifdef ZUI_WITH_ATK
  key_filter() = [exchange = exchange_](RawKey key) {
    return exchange->wanted() && exchange->offer_key(key);
  };
  server_ = std::thread([exchange = exchange_, program = program_] {
    serve_atspi(*exchange, program);
    exchange->finish();
  });
#endif
}

std::vector<ActionEvent> ScreenReaders::before_frame(Context& context) {
  const bool wanted = listening();
  if (std::exchange(publishing_, wanted) != wanted) context.set_assisted(wanted);
  return wanted ? exchange_->take_actions() : std::vector<ActionEvent>();
}

void ScreenReaders::after_frame(const Context& context, const FrameOutput& output,
                                const Window& window, float scale, const std::string& title) {
  if (!started_) start();
  if (!publishing_) return;
  Snapshot snapshot{.tree = context.semantic_tree(output.keyboard_window),
                    .caret = output.caret,
                    .active = window.focused(),
                    .origin = window.state().origin,
                    .scale = static_cast<float>(scale / window.state().pixel_ratio)};
  snapshot.tree.name = title;
  exchange_->publish(std::move(snapshot));
}

}  // namespace zui::detail
