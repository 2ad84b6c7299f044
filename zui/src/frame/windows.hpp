#pragma once

// OS windows other than the main one. Each is a subtree of the one tree, so state, commands, focus
// and drags need not know of them. Only layout, hit testing and painting go window by window.

#include <optional>
#include <vector>

#include <zui/ui/context.hpp>

#include "paint/paint_tree.hpp"

namespace zui::detail {

class Core;

/// What a modal lays over every window.
inline constexpr Color modal_backdrop{0, 0, 0, 120};

struct Windows {
  /// FrameInput::can_open_windows.
  bool can_open = false;
  /// The window that the current box is in.
  Id current = Id::None;
  /// The windows of this declaration, with empty frames.
  std::vector<WindowOutput> declared;
  /// The window of each scene view in it.
  std::vector<Id> views;
  /// One for each of FrameOutput::windows.
  std::vector<PaintCache> caches;
  std::uint64_t caches_made = 0;
  /// The last frame asked the host to open or to move a window.
  bool waits_for_host = false;
};

/// Declares `window`, whose ID it sets, and runs `body` in its root. Returns whether the user asked
/// to close it.
bool declare_window(Ui& ui, BoxKey key, WindowOutput window, FunctionRef<void()> body,
                    CallSite site);
/// The ID that declare_window() would give a window.
Id window_id(Ui& ui, BoxKey key);
/// Runs `body` in a box that lies over all of a window, and that the pointer ignores. For the
/// current window, it only runs `body`.
void over_window(Ui& ui, Id window, FunctionRef<void()> body, CallSite site = CallSite::current());
/// Declares a keyed box with the ID that it would have as a child of `parent`, so that it keeps its
/// state as it moves between windows.
void box_as_child_of(Ui& ui, Id parent, const BoxOptions& options, FunctionRef<void()> body,
                     CallSite site = CallSite::current());

/// Where a point of a window is on the desktop, if that is known.
std::optional<PixelVec> desktop_position(const Ui& ui, Id window, Vec2 point);

/// Begins a frame. Returns whether a window came, went, or changed its size or scale.
bool follow_host(Core& self, const FrameInput& input);
/// Ends a declaration: dims the windows that another's modal blocks.
void dim_blocked_windows(Core& self);
/// Ends a frame: paints FrameOutput::windows, and moves their views and picks there.
void put_out_windows(Core& self);

}  // namespace zui::detail
