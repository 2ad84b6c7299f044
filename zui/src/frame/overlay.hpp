#pragma once

#include <memory>

#include "frame/core.hpp"

namespace zui::detail {

/// A second UI over the program's, such as the inspector. It exists only while it is open.
class Overlay {
 public:
  virtual ~Overlay() = default;

  /// Hands the event to the overlay's UI or to the program's.
  virtual void route(Event event) = 0;
  /// The overlay's key went down, repeated or came up, which may be all that a frame runs for.
  virtual void note_hot_key() = 0;
  virtual void toggle_keyboard() = 0;
  /// Gives the pointer back to the program, just before the overlay is destroyed.
  virtual void release_pointer(Seconds time) = 0;

  /// These go round each of the program's frames. end_frame() returns false to close the overlay.
  virtual void begin_frame(const FrameInput& input) = 0;
  virtual bool end_frame(const FrameInput& input) = 0;

  virtual Core& ui() = 0;
  virtual bool has_keyboard() const = 0;
  virtual bool covers(Vec2d position) const = 0;
};

/// The key that opens and closes an overlay. While it is closed, nothing else of it runs.
class OverlaySwitch {
 public:
  using Factory = std::unique_ptr<Overlay> (*)(Core& program, const DeviceState& devices);

  OverlaySwitch(Key key, Factory create) : key_(key), create_(create) {}

  /// Null while it is closed.
  Overlay* get() const { return overlay_.get(); }
  /// Acts on the key if it is the overlay's, and returns whether the program must not see it.
  bool take_key(Core& program, const KeyEvent& event, Seconds time);
  void close(Seconds time);

 private:
  Key key_;
  Factory create_;
  bool key_down_ = false;
  std::unique_ptr<Overlay> overlay_;
};

}  // namespace zui::detail
