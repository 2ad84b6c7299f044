#include "frame/overlay.hpp"

namespace zui::detail {

bool OverlaySwitch::take_key(Core& program, const KeyEvent& event, Seconds time) {
  if (key_ == Key::None || logical_key(event) != key_) return false;
  if (overlay_) overlay_->note_hot_key();
  if (!event.down) return std::exchange(key_down_, false);
  if (event.repeat) return key_down_;
  // An open overlay passes the modifiers on, so the program's are always right.
  const DeviceState devices = program.router.state_after_queue();
  const Modifiers held = devices.modifiers;
  key_down_ = !held.ctrl && !held.alt && !held.super && !program.router.keyboard_withheld();
  if (!key_down_) return false;

  if (!overlay_) {
    program.complete_shown();
    overlay_ = create_(program, devices);
  } else if (!held.shift) {
    close(time);
  }
  if (held.shift) overlay_->toggle_keyboard();
  return true;
}

void OverlaySwitch::close(Seconds time) {
  overlay_->release_pointer(time);
  overlay_.reset();
}

}  // namespace zui::detail
