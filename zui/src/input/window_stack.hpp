#pragma once

#include <optional>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/ui/ui.hpp>

namespace zui::detail {

/// An OS window that the host has open, with what input has left in it.
struct OpenWindow {
  /// These five are as in WindowInput.
  Id id = Id::None;
  PixelVec size{};
  float scale = 1;
  std::optional<PixelVec> position{};
  bool maximized = false;
  /// Where the pointer last was.
  Vec2d pointer{};
  /// The box that gets the focus back when the user returns to the window.
  Id focus = Id::None;

  Vec2 logical_size() const {
    return {static_cast<float>(size.x) / scale, static_cast<float>(size.y) / scale};
  }
};

/// The host's OS windows, the main one among them. That one lies behind the others. No system
/// says which of those is on top, so the one that was opened or used last is taken to be.
class WindowStack {
 public:
  /// Returns whether the window is new, or has another size or scale.
  bool update(Id id, PixelVec size, float scale, std::optional<PixelVec> position, bool maximized);
  /// Returns whether any had closed. The main window stays.
  bool remove_closed(FunctionRef<bool(Id)> is_open);

  bool several() const { return windows_.size() > 1; }
  /// Null for a window that is not open.
  OpenWindow* find(Id id);
  const OpenWindow* find(Id id) const;
  const OpenWindow& main() const { return *find(Id::None); }
  void raise(Id id);
  /// The topmost window at a point of `from`, which may lie outside that. Null if there is none, or
  /// if positions are unknown.
  OpenWindow* top_at(const OpenWindow& from, Vec2d point);

 private:
  /// From back to front.
  std::vector<OpenWindow> windows_{1};
};

/// A point of one window in the logical pixels of another, if both have a position.
std::optional<Vec2d> translate(const OpenWindow& from, const OpenWindow& to, Vec2d point);

}  // namespace zui::detail
