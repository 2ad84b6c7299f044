#pragma once
/// @file
/// The axis of plots and timelines, for your own widgets too. A track that moves with them:
///
///     box(ui, {.width = grow(), .height = 24}, [&] {
///       interact(ui, {.focusable = true, .wheel = true});
///       const AxisTrack track = axis_track(ui, axis, {.data = {0, 10}});
///       paint(ui, [](Painter& painter, const AxisMap& map, const AxisTicks& ticks) {
///         draw_ruler(painter, painter.rect(), map.within(painter.rect()), ticks);
///       }, track.map, axis_ticks(ui, axis.options, track.map));
///     });

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>

namespace zui {

class Painter;

/// The values from `low` to `high`, with both ends. The default is empty.
struct AxisRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool empty() const { return !(low <= high); }
  double size() const { return empty() ? 0 : high - low; }
  bool contains(double value) const { return value >= low && value <= high; }
  /// Grows the range to hold `value`. NaN and infinities are left out.
  void add(double value);
  void add(const AxisRange& other);
  friend bool operator==(const AxisRange&, const AxisRange&) = default;
};

/// How values are spaced along an axis, and how they are written.
enum class AxisScale : std::uint8_t {
  Linear,
  Log,       ///< Powers of ten are evenly spaced. Only values above zero have a place.
  Duration,  ///< Linear, written as "250 µs" or "1 min 30 s".
  Date,      ///< Linear, counted from 1970-01-01 UTC, with ticks on the calendar.
};

/// What an axis measures, and how far its view may move. Values are in the data's own unit.
struct AxisOptions {
  AxisScale scale = AxisScale::Linear;
  /// For Duration and Date: how many of the data's units make a second, as 1e6 microseconds do.
  double per_second = 1;
  int utc_offset = 0;  ///< For Date: minutes to add to UTC.
  OwnedText title{};   ///< Written beside a plot's axis. Default: none.
  OwnedText unit{};    ///< Written after a Linear or Log value in a readout, such as " ms".
  /// The low end, until the user moves the view. Default: fits the data.
  std::optional<double> min{};
  /// The high end, until the user moves the view. Default: fits the data.
  std::optional<double> max{};
  /// Shows a window of this length that moves with the data's high end. Default (0): all the data.
  double follow = 0;
  AxisRange limits{};          ///< The view never leaves this range. Default: no limits.
  bool limit_to_data = false;  ///< The view never leaves the data's range either.
  double min_step = 0;         ///< The least distance of Linear ticks: 1 gives whole numbers.
  /// Writes each tick and each value in a readout. Default: as `scale` does.
  std::optional<OwnedFunction<std::string(double)>> text{};
};

/// Converts between the values of an axis and logical window pixels. It is a plain value, so it can
/// be passed to paint().
struct AxisMap {
  AxisRange range{0, 1};  ///< The values in view. It is never empty, and never a single value.
  double start = 0;       ///< The pixel of `range.low`.
  double end = 1;    ///< The pixel of `range.high`. On a vertical axis it is less than `start`.
  bool log = false;  ///< The scale is AxisScale::Log.
  bool vertical = false;
  double step = 0;  ///< The tick distance that the range was rounded to. Default (0): none.
  Rect box{};       ///< The box that the pixels were worked out for.

  double length() const { return vertical ? start - end : end - start; }  ///< In logical pixels.
  /// Where `value` lies. That may be any distance outside the view.
  double pixel(double value) const {
    return start +
           (end - start) * (log ? log_part(value) : (value - range.low) / (range.high - range.low));
  }
  /// pixel(), kept within `margin` of the view so that a float holds it. For the edges of
  /// rectangles.
  float clamped_pixel(double value, double margin = 16) const;
  double value(double pixel) const;
  /// The map for the box at `now`. Use `map.within(painter.rect())` when painting, since layout may
  /// have moved the box.
  AxisMap within(const Rect& now) const;

 private:
  double log_part(double value) const;
};

/// A short text that needs no allocation. What does not fit is cut off.
class AxisText {
 public:
  AxisText() = default;
  AxisText(std::string_view text) { append(text); }

  AxisText& append(std::string_view text);
  std::string_view view() const { return {bytes_.data(), size_}; }
  bool empty() const { return size_ == 0; }

 private:
  std::array<char, 47> bytes_{};
  std::uint8_t size_ = 0;
};

/// Writes a value in full, as a readout does, with the digits that tell it from one `resolution`
/// away. With zero, it has all the digits that it needs.
AxisText axis_text(const AxisOptions& options, double value, double resolution = 0);
/// Writes the distance between two values, to about four digits: "1.25 ms" on an axis of time.
AxisText axis_length_text(const AxisOptions& options, double length);

struct AxisTick {
  double value = 0;
  AxisText text{};  ///< Empty for a minor tick.
  float width = 0;  ///< Of the text, in logical pixels.
};

/// The ticks in view, from low to high. It is a plain value, so it can be passed to paint().
struct AxisTicks {
  std::array<AxisTick, 96> items{};
  std::size_t count = 0;
  /// What the ticks leave out in order to stay short: the value that "+20 µs" counts from, or the
  /// day of "14:30". Empty if they need none.
  AxisText origin{};
  float origin_width = 0;  ///< In logical pixels.
  float widest = 0;        ///< The width of the longest tick's text.

  const AxisTick* begin() const { return items.data(); }
  const AxisTick* end() const { return items.data() + count; }
};

/// Chooses round ticks, as many as have room for their text.
AxisTicks axis_ticks(Ui& ui, const AxisOptions& options, const AxisMap& map);

namespace detail {
struct AxisMember;
class AxisLink;
}  // namespace detail

/// The part of an axis that is in view. Keep one, and give it to several plots, timelines and
/// tracks to link them: they fit all their data, move together, share a cursor, and line up when
/// they lie above each other.
///
///     AxisView time({.scale = AxisScale::Duration, .per_second = 1e6});
class AxisView {
 public:
  AxisOptions options;  ///< May be changed at any time.

  AxisView();
  explicit AxisView(AxisOptions initial);
  AxisView(const AxisView& other);
  AxisView(AxisView&& other) noexcept;
  AxisView& operator=(const AxisView& other);
  AxisView& operator=(AxisView&& other) noexcept;
  ~AxisView();

  AxisRange range() const;  ///< The values in view.
  AxisRange data() const;   ///< The range of the data of all linked widgets.
  /// The value under the pointer or the keyboard's cursor, in any linked widget.
  std::optional<double> cursor() const { return cursor_; }
  /// Whether the view stays put when the data changes, as it does after a pan, a zoom or show().
  bool is_manual() const { return mode_ == Mode::Manual; }
  /// Whether the view is a window that moves with the data's high end.
  bool is_following() const;

  /// Shows `values`, as far as the limits and the precision of doubles allow. The ends may come in
  /// either order. If one is not finite, nothing changes.
  void show(AxisRange values);
  /// Pans as little as brings `values` into view, and zooms out if they need more room.
  void reveal(AxisRange values);
  /// Magnifies by `factor`, keeping the value `about` in its place. Default: the middle.
  void zoom(double factor, std::optional<double> about = {});
  /// Moves toward higher values by this part of the view's length.
  void pan(double part);
  void fit();                  ///< Shows all the data, also as it changes.
  void follow(double length);  ///< Shows a window that moves with the data's high end.
  void reset();                ///< Goes back to what the options say.

 private:
  friend class detail::AxisLink;
  enum class Mode : std::uint8_t { Options, Fit, Follow, Manual };

  AxisMap resolve() const;
  void move_to(AxisRange values);

  Mode mode_ = Mode::Options;
  AxisRange manual_{};
  double window_ = 0;
  std::vector<detail::AxisMember> members_;
  std::uint64_t pass_ = 0;
  /// Once `fixed_`, what every member shows in this pass.
  AxisMap shown_{};
  bool fixed_ = false;
  std::optional<double> cursor_;
  AxisRange zoom_box_{};
};

/// When the wheel zooms an axis. A sideways wheel pans, as the wheel with Shift does.
enum class AxisWheel : std::uint8_t {
  /// Always, unless the box lies in a page that scrolls. There it needs Ctrl or the focus.
  Auto,
  WithCtrl,  ///< Only with Ctrl held, for a widget that scrolls itself.
  Never,     ///< The wheel neither zooms nor pans.
};

/// Options for axis_track().
struct AxisTrackOptions {
  AxisRange data{};  ///< The range of this box's data. Default: none.
  /// The room that the box needs before the axis starts, as for titles, in logical pixels. It gets
  /// more if a linked box above or below it needs more.
  float before = 0;
  float after = 0;         ///< Likewise after the axis ends.
  bool vertical = false;   ///< Values rise from the bottom to the top.
  bool round_ends = true;  ///< A vertical range that fits the data ends on ticks.
  /// Where a drag pans and the wheel zooms, in window pixels. Default: the whole box.
  std::optional<Rect> input_area{};
  AxisWheel wheel = AxisWheel::Auto;
  /// A left press in this pass starts a pan. Clear it for a press that the widget uses itself.
  bool left_drag = true;
  bool box_zoom = true;  ///< A drag with the right button, or with Ctrl, zooms to what it spans.
  bool double_click = true;  ///< A double-click resets the view.
  /// Takes these keys, unless the widget already has. Left, Right, A and D pan, and Home and End go
  /// to the data's ends. Plus, Minus, W and S zoom, and F and 0 reset the view. A vertical axis
  /// pans with Up and Down, and zooms with them and Shift.
  bool keys = true;
  /// The value that the keyboard is on in this box. It takes the pointer's place as the cursor.
  std::optional<double> cursor{};
  /// Only this box uses the view, so a retained() region around it may be replayed.
  bool unshared = false;
};

/// An axis as one box shows it in this pass. It is a plain value, so it can be passed to paint().
struct AxisTrack {
  AxisMap map{};
  std::optional<double> cursor{};  ///< AxisView::cursor().
  AxisRange zoom_box{};            ///< What a box zoom in any linked widget spans so far.
  bool dragging = false;           ///< The press on this box is a pan or a box zoom.
  double unused_wheel = 0;         ///< Vertical notches that the box got, and the axis left alone.
};

/// Links the current box to `view`, lets the user pan and zoom it there, and returns what to show.
/// Call it once for each view in a pass, after interact() with `.wheel = true`. A box that takes no
/// input only follows the view.
AxisTrack axis_track(Ui& ui, AxisView& view, const AxisTrackOptions& options = {},
                     CallSite site = CallSite::current());

/// The style of a tick's text.
TextStyle tick_style(const Theme& theme);

/// The side of the data on which a ruler lies.
enum class RulerSide : std::uint8_t { Top, Bottom, Left, Right };

/// Draws ticks and their text in `strip`, at its edge next to the data. A horizontal ruler begins
/// with AxisTicks::origin, and a vertical one has it at the top of the data.
void draw_ruler(Painter& painter, const Rect& strip, const AxisMap& map, const AxisTicks& ticks,
                RulerSide side = RulerSide::Top);
/// Draws a faint line across `area` at each tick.
void draw_axis_grid(Painter& painter, const Rect& area, const AxisMap& map, const AxisTicks& ticks);
/// Draws the shared cursor and the box zoom across `area`, which lies in the box of `track`.
void draw_axis_cursor(Painter& painter, const Rect& area, const AxisTrack& track);

}  // namespace zui
