#include "viewport/selecting.hpp"

#include <algorithm>
#include <cmath>

#include <zui/editor_session/detail/pick_tracker.hpp>
#include <zui/editor_session/pieces.hpp>
#include <zui/ui/paint.hpp>

namespace zui::gizmo::detail {
namespace {

/// A press that strays no further than this, in logical pixels, is a click.
constexpr double click_slack = 4;
constexpr float thin_shape_reach = 4;

PickView pick_view_of(const Viewport& viewport, const ViewCamera& camera) {
  return {camera.camera(), viewport.pixels.size(), camera.revision()};
}

// People let go of the key a moment early as often as they press it late.
SelectMode select_mode_of(Modifiers at_press, Modifiers at_release) {
  if (at_press.ctrl || at_release.ctrl) return SelectMode::Toggle;
  return at_press.shift || at_release.shift ? SelectMode::Add : SelectMode::Replace;
}

Rectd rect_between(Vec2d a, Vec2d b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
}

bool over_active_piece(const EditorSession& session, const Viewport& viewport,
                       const ViewCamera& camera) {
  const Scene& scene = session.scene();
  const EntityId piece = session.selection().active();
  if (scene.get<PieceComponent>(piece) == nullptr) return false;
  const Vec2d at = viewport.pointer.position;
  return std::ranges::any_of(
      entities_in_box(scene, camera.camera(), viewport.bounds, {at.x, at.y, 1, 1}),
      [&](EntityId hit) { return scene.is_within(hit, piece); });
}

}  // namespace

void Selecting::take_answers(Ui& ui, EditorSession& session, const Viewport& viewport,
                             const ViewCamera& camera) {
  for (const PickResult& result : take_pick_results(ui)) {
    tracker_.resolve(session, pick_view_of(viewport, camera), result);
  }
}

void Selecting::update(Ui& ui, EditorSession& session, const Viewport& viewport,
                       const ViewCamera& camera, const Markers* markers, bool navigating,
                       const Edit& edit) {
  const PointerInput& pointer = viewport.pointer;
  if (viewport.response.pressed && !navigating && edit.refusal.empty()) {
    const bool second = pointer.clicks > 1;
    // The first click of two brings up handles, which may well cover a small piece.
    if (!edit.phases.began || (second && over_active_piece(session, viewport, camera))) {
      press_ = {pointer.position, modifiers(ui), session.epoch(), second, edit.phases.began};
    }
  }
  if (!press_) return;
  for (const PointerSample& sample : pointer.path) {
    const Vec2d travel = sample.position - press_->position;
    if (std::hypot(travel.x, travel.y) > click_slack) press_->boxing = true;
  }
  const bool dragged = press_->on_handle && (press_->boxing || edit.phases.changed);
  const bool spoilt =
      dragged || pointer.pressed == PointerButton::Right || press_->epoch != session.epoch();
  if (pointer.captured && !spoilt) return;

  const Press press = *std::exchange(press_, std::nullopt);
  if (spoilt || !viewport.response.released) return;
  const SelectMode mode = select_mode_of(press.modifiers, modifiers(ui));
  if (press.boxing) {
    std::vector<EntityId> hits = entities_in_box(session.scene(), camera.camera(), viewport.bounds,
                                                 rect_between(press.position, pointer.position));
    session.select(click_targets(session, std::move(hits)), mode);
    // Even a box that changes nothing is a later word than the clicks before it.
    tracker_.clear();
    return;
  }
  const View view{camera.camera(), viewport.bounds};
  const PickClick click{
      .id = RequestId{++last_request_},
      .pixel = viewport.texel_at(press.position),
      .mode = mode,
      .radius = pick_radius(session.scene(), viewport.scale),
      .marker = markers != nullptr ? markers->under(session, view, press.position) : EntityId{},
      .enter = press.second && mode == SelectMode::Replace};
  request_pick(ui, tracker_.request(session, pick_view_of(viewport, camera), click));
}

// A click is exact unless there are lines or points, which nobody could hit otherwise.
int Selecting::pick_radius(const Scene& scene, float scale) {
  if (assets_ != scene.revisions().assets) {
    assets_ = scene.revisions().assets;
    thin_shapes_ = std::ranges::any_of(scene.assets()->meshes, [](const zui::Mesh& mesh) {
      return std::ranges::any_of(mesh.primitives, [](const Primitive& primitive) {
        return primitive.geometry && primitive.geometry->topology != Topology::Triangles;
      });
    });
  }
  return thin_shapes_ ? static_cast<int>(std::lround(thin_shape_reach * scale)) : 0;
}

void Selecting::paint_box(Ui& ui, const Viewport& viewport) const {
  if (!boxing()) return;
  const auto draw = [](Painter& painter, const Rect& box) {
    painter.fill(box, painter.theme().focus_ring.faded(0.14F));
    painter.outline(box, {.color = painter.theme().focus_ring});
  };
  const Rectd box = rect_between(press_->position, viewport.pointer.position);
  paint(ui, draw, box.intersect(viewport.bounds).as<float>());
}

void Selecting::reset() {
  press_.reset();
  assets_.reset();
  tracker_.clear();
}

}  // namespace zui::gizmo::detail
