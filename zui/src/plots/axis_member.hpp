#pragma once

#include "plots/axis_math.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// A box that shows an AxisView, as it was last declared.
struct AxisMember {
  enum class Drag : std::uint8_t { None, Pan, Box };

  NodeRef box{};
  std::uint64_t pass = 0;  ///< The last in which the box used the view.
  Id window = Id::None;
  float zoom = 1;
  std::optional<int> settling_since{};
  AxisTrackOptions options{};
  AxisMap map{};
  /// The wheel zooms without Ctrl.
  bool plain_wheel = false;

  Drag drag = Drag::None;
  /// The value that a pan keeps under the pointer, or at which a box zoom began.
  std::optional<double> grabbed{};
  /// The view before the pan, for Escape.
  std::uint8_t mode_before = 0;
  AxisRange range_before{};
};

/// What axis_track() would give the current box now, for `data`, if it had no press and no key. A
/// box that has never called it gets a map of no length.
AxisTrack preview_track(Ui& ui, AxisView& view, const AxisRange& data);

/// Whether the view follows live data, or did until a pan paused it.
bool is_live(const AxisView& view);
/// Goes to the data's high end, where a live view follows again.
void go_to_end(AxisView& view);

/// request_refresh(), but only for a few passes, since data may change in every one. `since` keeps
/// the pass that they count from.
void refresh_if(Ui& ui, bool stale, std::optional<int>& since, CallSite site);

/// What a key asks of an axis.
struct AxisKey {
  double zoom = 1;
  double pan = 0;
  bool reset = false;
};

/// Takes the keys that zoom or reset any axis.
AxisKey take_zoom_keys(Ui& ui);
void apply(const AxisKey& key, AxisView& view);

}  // namespace zui::detail
