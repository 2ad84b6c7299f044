#include <algorithm>

#include <zui/editor_session/detail/pick_tracker.hpp>
#include <zui/editor_session/picking.hpp>
#include <zui/editor_session/pieces.hpp>

namespace zui {
namespace {

constexpr int max_radius = 64;

EntityId nearest_hit(const PickResult& result, int radius) {
  const int side = 2 * radius + 1;
  const int count = std::min(side * side, static_cast<int>(result.tokens.size()));
  EntityId hit;
  int nearest = radius * radius + 1;
  for (int i = 0; i < count; ++i) {
    const int x = i % side - radius;
    const int y = i / side - radius;
    const EntityId entity =
        to_entity(result.table.owner_of(result.tokens[static_cast<std::size_t>(i)]));
    if (!entity || x * x + y * y >= nearest) continue;
    hit = entity;
    nearest = x * x + y * y;
  }
  return hit;
}

}  // namespace

PickRequest PickTracker::request(EditorSession& session, const PickView& view,
                                 const PickClick& click) {
  const int radius = std::clamp(click.radius, 0, max_radius);
  pending_.push_back({click, view, session.epoch(), session.selection().revision()});
  pending_.back().click.radius = radius;
  return {
      .id = click.id,
      .scene = session.snapshot(),
      .camera = view.camera,
      .view_size = view.size,
      .region = {click.pixel.x - radius, click.pixel.y - radius, 2 * radius + 1, 2 * radius + 1}};
}

PickOutcome PickTracker::resolve(EditorSession& session, const PickView& view,
                                 const PickResult& result) {
  const auto asked = std::ranges::find_if(
      pending_, [&](const Pending& pick) { return pick.click.id == result.id && !pick.answer; });
  if (asked == pending_.end()) return PickOutcome::Unknown;
  const PickClick& click = asked->click;
  asked->answer = {click.marker ? click.marker : nearest_hit(result, click.radius), result.drawn_at,
                   result.read_at};

  std::optional<PickOutcome> outcome;
  for (; !pending_.empty() && pending_.front().answer; pending_.pop_front()) {
    const PickOutcome settled = settle(session, view, pending_.front());
    if (!outcome) outcome = settled;
  }
  return outcome.value_or(PickOutcome::Waiting);
}

PickOutcome PickTracker::settle(EditorSession& session, const PickView& view, const Pending& pick) {
  const Answer& answer = *pick.answer;
  const Revision selection = session.selection().revision();
  if (pick.epoch != session.epoch()) return PickOutcome::StaleScene;
  if (pick.view.generation != view.generation || pick.view.size != view.size) {
    return PickOutcome::StaleViewport;
  }
  if (pick.view.camera_revision != view.camera_revision || pick.view.camera != view.camera) {
    return PickOutcome::StaleCamera;
  }
  if (answer.read_at < answer.drawn_at || answer.drawn_at < last_drawn_) {
    return PickOutcome::StaleTimeline;
  }
  if (session.transaction_live()) return PickOutcome::Dragging;
  if (pick.selection != selection || (answer.hit && !session.scene().pickable(answer.hit))) {
    return PickOutcome::StaleTarget;
  }

  last_drawn_ = answer.drawn_at;
  session.select(click_target(session, answer.hit, pick.click.enter), pick.click.mode);
  // The clicks behind this one were made expecting it to count.
  for (Pending& later : pending_) {
    if (later.selection == selection) later.selection = session.selection().revision();
  }
  return PickOutcome::Applied;
}

}  // namespace zui
