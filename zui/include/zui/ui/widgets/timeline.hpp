#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/axis.hpp>
#include <zui/ui/widgets/timeline_data.hpp>

namespace zui {
namespace detail {

class TimelineWidget;

/// What the user has opened and closed.
struct LaneFolds {
  struct Fold {
    LaneIndex lane = 0;
    bool closed = false;

    friend bool operator==(Fold, Fold) = default;
  };

  std::vector<Fold> lanes;  ///< In order of their index.
  std::vector<std::string> closed_groups;
};

}  // namespace detail

/// What a timeline remembers. Keep one beside the data, and read or set its fields at any time.
/// Assign `{}` when other data takes the place of the old.
class TimelineState {
 public:
  /// The time in view. Give it to plots to link them. Default: a duration in seconds, which never
  /// leaves the data.
  AxisView axis;
  std::optional<SpanIndex> selected;  ///< The selected span or marker.
  AxisRange range;                    ///< The measured range. Default: empty.
  std::optional<double> playhead;     ///< Set it to show a playhead, which the ruler then drags.

  TimelineState();
  TimelineState(const TimelineState& other);
  TimelineState(TimelineState&& other) noexcept;
  TimelineState& operator=(const TimelineState& other);
  TimelineState& operator=(TimelineState&& other) noexcept;
  ~TimelineState();

  // These four act in the next timeline() call, where the last one wins.

  /// Selects a span, opens its lane, and scrolls and pans to it. It zooms in only on a span that
  /// would be too small to see.
  void reveal(SpanIndex span) { request_ = {Request::Reveal, span}; }
  /// Like reveal(), and fills the view with the span.
  void zoom_to(SpanIndex span) { request_ = {Request::Zoom, span}; }
  /// Reveals the match of TimelineOptions::search that begins next after the selection. It wraps
  /// around at the end.
  void next_match() { request_ = {Request::NextMatch}; }
  void previous_match() { request_ = {Request::PreviousMatch}; }

  std::size_t match_count() const { return match_count_; }
  /// Which match is selected, counted from 1, or 0 if none is.
  std::size_t match_number() const { return match_number_; }

  void set_collapsed(LaneIndex lane, bool collapsed);

 private:
  friend detail::TimelineWidget;
  struct Request {
    enum Kind : std::uint8_t { None, Reveal, Zoom, NextMatch, PreviousMatch } kind = None;
    SpanIndex span = 0;
  };

  Request request_;
  detail::LaneFolds folds_;
  double scroll_ = 0;
  std::size_t match_count_ = 0;
  std::size_t match_number_ = 0;
};

/// Options for timeline().
struct TimelineOptions {
  BoxKey key{};         ///< Identity among siblings. Default: from the call site.
  Size width = grow();  ///< Default: fills the available width.
  /// Default: fits the lanes, up to 400 logical pixels. More lanes than that scroll.
  Size height = fit().at_most(400);
  float name_width = from_theme;  ///< Of the lanes' names. Default: fits them, within limits.
  /// An axis to use in place of TimelineState::axis, as that of another timeline.
  AxisView* axis = nullptr;
  AxisRange extent{};  ///< Time to show besides the data's, such as a clip's whole length.
  /// The playhead moves in steps of this length, such as 1.0 / 30. Default (0): freely.
  double playhead_step = 0;
  /// Highlights what has this text in its name, whatever the case and accents, and dims the rest.
  OwnedText search{};
  bool search_exact = false;  ///< Only a name that is exactly `search` matches.
  /// Says whether a span matches `search` by something other than its name, such as its arguments.
  /// The answers are kept until `search` changes. It must not change the data.
  std::optional<OwnedFunction<bool(SpanIndex)>> search_also{};
  /// Declares more widgets in the card of the span under the pointer.
  OwnedFunction<void(SpanIndex)> card{};
  /// Declares the content of a lane that has a TimelineLane::custom_height, while it is in view.
  /// Its box is as wide as the timeline, so a plot on the same axis lines up.
  OwnedFunction<void(LaneIndex)> custom_lane{};
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// What happened to a timeline. The edit phases are the playhead's, and `clicked` is a click on a
/// span or a marker.
struct TimelineResponse : Response {
  std::optional<SpanIndex> hovered_span{};  ///< The span or marker under the pointer.
  bool selection_changed = false;  ///< The timeline changed TimelineState::selected in this pass.
  bool range_changed = false;      ///< The user changed TimelineState::range in this pass.
  bool activated = false;          ///< The selected span got a double-click or Enter.
};

/// Lanes of nested spans and markers under a ruler. A frame costs what is in view, however much
/// data there is. The user pans, zooms, selects, measures a range and drags the playhead.
///
///     TimelineData data;    // Keep both between frames.
///     TimelineState shown;
///     if (timeline(ui, "Threads", data, shown, {.height = grow()}).activated) save();
TimelineResponse timeline(Ui& ui, std::string_view name, const TimelineData& data,
                          TimelineState& shown, const TimelineOptions& options = {},
                          CallSite site = CallSite::current());
/// The same, with a TimelineState of its own.
TimelineResponse timeline(Ui& ui, std::string_view name, const TimelineData& data,
                          const TimelineOptions& options = {}, CallSite site = CallSite::current());

/// One span for the timeline() below.
struct TimelineSpan {
  OwnedText name{};
  double begin = 0;             ///< In seconds.
  std::optional<double> end{};  ///< Default: it is a marker.
  OwnedText lane{};             ///< Lanes come in the order in which they are first named.
  Color color{};                ///< Default: from the name.
};

/// A timeline of a few spans, which it reads in every pass.
///
///     timeline(ui, "Build", {{"Compile", 0, 4.2}, {"Parse", 0.1, 1.5}, {"Link", 4.2, 5}});
TimelineResponse timeline(Ui& ui, std::string_view name, std::span<const TimelineSpan> spans,
                          const TimelineOptions& options = {}, CallSite site = CallSite::current());
inline TimelineResponse timeline(Ui& ui, std::string_view name,
                                 std::initializer_list<TimelineSpan> spans,
                                 const TimelineOptions& options = {},
                                 CallSite site = CallSite::current()) {
  return timeline(ui, name, std::span(spans.begin(), spans.size()), options, site);
}

}  // namespace zui
