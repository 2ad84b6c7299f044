#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include <zui/editor_session/editor_session.hpp>
#include <zui/render_data/pick.hpp>

namespace zui {

/// A view as it is now.
struct PickView {
  Camera camera{};
  /// In physical pixels.
  PixelVec size{};
  /// ViewCamera::revision().
  Revision camera_revision = 0;
  /// Raise it when the view is replaced by another. A change of size counts without it.
  Revision generation = 0;
};

/// A click that should select what is under it.
struct PickClick {
  /// Unique among all the requests that go to one renderer.
  RequestId id{};
  /// In the view's physical pixels.
  PixelVec pixel{};
  SelectMode mode = SelectMode::Replace;
  /// The nearest hit within this many pixels (at most 64) counts, so that lines and points can be
  /// clicked.
  int radius = 0;
  /// A hit that the caller found itself, such as a light's marker. It wins over the readback, and
  /// still waits for the clicks before it.
  EntityId marker{};
  /// Whether it is the second of a double-click, which goes inside a piece.
  bool enter = false;
};

/// What became of a result.
enum class PickOutcome : std::uint8_t {
  Applied,
  /// It is kept until the clicks before it are answered.
  Waiting,
  /// This tracker is not waiting for that ID.
  Unknown,
  StaleScene,
  StaleViewport,
  StaleCamera,
  /// Something else changed the selection, or what was hit is gone, hidden or locked.
  StaleTarget,
  /// It was read before it was drawn, or drawn before an earlier click's.
  StaleTimeline,
  /// A transaction is live.
  Dragging,
};

/// Turns the clicks in one view into selections, by way of the renderer's late answers.
class PickTracker {
 public:
  /// Give the request to the renderer.
  PickRequest request(EditorSession& session, const PickView& view, const PickClick& click);
  /// Applies results to the selection in click order, and drops any that is no longer valid.
  PickOutcome resolve(EditorSession& session, const PickView& view, const PickResult& result);
  /// How many clicks are not settled yet.
  std::size_t pending() const { return pending_.size(); }
  /// Forgets them, as when the renderer is lost.
  void clear() { *this = {}; }

 private:
  struct Answer {
    EntityId hit{};
    TimelineValue drawn_at{};
    TimelineValue read_at{};
  };
  struct Pending {
    PickClick click{};
    PickView view{};
    Revision epoch = 0;
    Revision selection = 0;
    std::optional<Answer> answer{};
  };
  PickOutcome settle(EditorSession& session, const PickView& view, const Pending& pick);

  std::deque<Pending> pending_;
  TimelineValue last_drawn_{};
};

}  // namespace zui
