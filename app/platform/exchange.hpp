#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <zui/ui/events.hpp>
#include <zui/ui/semantics.hpp>

#include "platform/raw_key.hpp"

namespace zui::detail {

/// The window after one frame.
struct Snapshot {
  /// Its root is named for the window's title.
  SemanticNode tree{};
  std::optional<Rect> caret{};
  bool active = false;
  /// The window's corner on the screen, and the screen's units for each logical pixel.
  PixelVec origin{};
  float scale = 1;
};

/// All that passes between the UI's thread and the one that serves assistive software.
class Exchange {
 public:
  explicit Exchange(std::function<void()> wake_ui) : wake_ui_(std::move(wake_ui)) {}

  // For the UI's thread.

  /// Whether anyone is reading. Until then there is nothing to take or publish.
  bool wanted() const { return wanted_; }
  std::vector<ActionEvent> take_actions();
  /// Replaces a snapshot that has not been taken, and answers the actions that have.
  void publish(Snapshot snapshot);
  /// Returns whether a client takes the key, which the UI must then not see. A client that is slow
  /// to answer holds up one key, briefly, and later ones not at all until it has caught up.
  bool offer_key(RawKey key);
  /// Asks the server to end. Returns whether it did within `patience`.
  bool stop(Seconds patience);

  // For the server's thread.

  /// `notify` is called, from any thread, when there is a snapshot or a key, or it is time to stop.
  void set_listener(std::function<void()> notify);
  void set_wanted(bool wanted);
  /// Has a frame run with that action, if any, and waits for it unless the UI is stuck.
  void ask(std::optional<ActionEvent> action);
  std::optional<Snapshot> take_snapshot();
  /// Each key that is taken must be answered before the next.
  std::optional<RawKey> take_key();
  void answer_key(bool taken);
  bool stopping() const { return stopping_; }
  void finish();

 private:
  std::function<void()> wake_ui_;
  std::atomic<bool> wanted_ = false;
  std::atomic<bool> stopping_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> notify_;
  std::vector<ActionEvent> actions_;
  std::optional<Snapshot> snapshot_;
  /// How many requests have been made, taken into a frame, and shown in a snapshot.
  std::uint64_t asked_ = 0;
  std::uint64_t taken_ = 0;
  std::uint64_t answered_ = 0;
  /// The first is the one that is being answered.
  std::deque<RawKey> keys_;
  bool key_taken_ = false;
  bool finished_ = false;
};

/// Publishes the exchange's snapshots over AT-SPI until it stops. With no bus it returns at once.
void serve_atspi(Exchange& exchange, const std::string& program);

}  // namespace zui::detail
