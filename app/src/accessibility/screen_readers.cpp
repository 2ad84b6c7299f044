#include "accessibility/screen_readers.hpp"

namespace zui::detail {

ScreenReaders::ScreenReaders(std::string program, std::function<void()> wake)
    : program_(std::move(program)), exchange_(std::make_shared<Exchange>(std::move(wake))) {}

ScreenReaders::~ScreenReaders() {
  if (!server_.joinable()) return;
  // A bus that does not answer holds the server for many seconds, which must not hold the exit.
  constexpr Seconds patience{0.25};
  exchange_->stop(patience) ? server_.join() : server_.detach();
}

void ScreenReaders::start() {
  started_ = true;
#ifdef ZUI_WITH_ATK
  server_ = std::thread([exchange = exchange_, program = program_] {
    serve_atspi(*exchange, program);
    exchange->finish();
  });
#endif
}

void ScreenReaders::before_frame(testing::Driver& driver) {
  const bool wanted = listening();
  if (std::exchange(publishing_, wanted) != wanted) driver.context().set_assisted(wanted);
  if (!wanted) return;
  for (ActionEvent& action : exchange_->take_actions()) driver.push(std::move(action));
}

void ScreenReaders::after_frame(const testing::Driver& driver, const Window& window,
                                const std::string& title) {
  if (!started_) start();
  if (!publishing_) return;
  Snapshot snapshot{.tree = driver.context().semantic_tree(),
                    .caret = driver.output().caret,
                    .active = window.focused(),
                    .origin = window.origin(),
                    .scale = window.units_per_logical_pixel()};
  snapshot.tree.name = title;
  exchange_->publish(std::move(snapshot));
}

}  // namespace zui::detail
