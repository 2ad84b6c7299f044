#include "platform/exchange.hpp"

namespace zui::detail {

std::vector<ActionEvent> Exchange::take_actions() {
  const std::lock_guard lock(mutex_);
  taken_ = asked_;
  return std::exchange(actions_, {});
}

void Exchange::publish(Snapshot snapshot) {
  const std::lock_guard lock(mutex_);
  snapshot_ = std::move(snapshot);
  answered_ = taken_;
  changed_.notify_all();
  if (notify_) notify_();
}

bool Exchange::offer_key(RawKey key) {
  constexpr Seconds patience{0.5};
  constexpr std::size_t most_waiting = 64;
  std::unique_lock lock(mutex_);
  if (!notify_ || keys_.size() == most_waiting) return false;
  keys_.push_back(key);
  notify_();
  return keys_.size() == 1 && changed_.wait_for(lock, patience, [this] { return keys_.empty(); }) &&
         key_taken_;
}

bool Exchange::stop(Seconds patience) {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
  if (notify_) notify_();
  return changed_.wait_for(lock, patience, [this] { return finished_; });
}

void Exchange::set_listener(std::function<void()> notify) {
  const std::lock_guard lock(mutex_);
  notify_ = std::move(notify);
}

void Exchange::set_wanted(bool wanted) {
  if (wanted_.exchange(wanted) != wanted) wake_ui_();
}

void Exchange::ask(std::optional<ActionEvent> action) {
  // Less than the 0.8 s after which a client gives a program up as hung.
  constexpr Seconds patience{0.5};
  std::unique_lock lock(mutex_);
  if (action) actions_.push_back(std::move(*action));
  const std::uint64_t request = ++asked_;
  wake_ui_();
  changed_.wait_for(lock, patience, [&] { return answered_ >= request || stopping_; });
}

std::optional<Snapshot> Exchange::take_snapshot() {
  const std::lock_guard lock(mutex_);
  return std::exchange(snapshot_, std::nullopt);
}

std::optional<RawKey> Exchange::take_key() {
  const std::lock_guard lock(mutex_);
  return keys_.empty() || stopping_ ? std::nullopt : std::optional(keys_.front());
}

void Exchange::answer_key(bool taken) {
  const std::lock_guard lock(mutex_);
  keys_.pop_front();
  key_taken_ = taken;
  changed_.notify_all();
}

void Exchange::finish() {
  const std::lock_guard lock(mutex_);
  wanted_ = false;
  finished_ = true;
  changed_.notify_all();
}

}  // namespace zui::detail
