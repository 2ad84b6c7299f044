#include "drag/drag.hpp"

#include <algorithm>
#include <utility>

namespace zui::gizmo::detail {

Change with_number(Change change, const HandleInfo& info, double number) {
  switch (info.motion) {
    case Motion::Move: change.distances[info.axis] = number; break;
    case Motion::Rotate: change.degrees = number; break;
    case Motion::Scale: change.ratio = number; break;
  }
  return change;
}

Drag::Drag(const Layout& layout, const View& view, const Settings& settings, Handle handle,
           Vec2d pointer, const std::optional<glm::dvec3>& source)
    : layout_(layout),
      view_(view),
      settings_(settings),
      info_(&info_of(handle)),
      source_(source && info_->motion == Motion::Move
                  ? std::optional(*source - layout.placement.pivot)
                  : std::nullopt),
      tracker_(layout, handle, pointer, source_.value_or(glm::dvec3{0})),
      press_(pointer),
      pointer_(pointer),
      typed_(info_->motion),
      wanted_(tracker_.change()),
      change_(wanted_) {}

bool Drag::advance(const Input& input, const HostScene& scene, Batch& batch) {
  const bool pointer_moved =
      input.pointer != pointer_ && in_range({input.pointer.x, input.pointer.y, 0});
  if (pointer_moved) {
    pointer_ = input.pointer;
    has_moved_ = true;
  }
  tracker_.follow(pointer_, input.shift);
  if (takes_number(*info_)) typed_.type(input.typed);
  if (info_->motion == Motion::Move && has_moved_) {
    find_snap_point(input, pointer_moved, scene);
  }

  const Change wanted = typed_.fault().empty() ? wanted_change(input.ctrl) : wanted_;
  const bool rejects = settings_.shear == Shear::Reject;
  if (std::exchange(wanted_, wanted) != wanted) {
    if (rejects) sheared_ = batch.shears(wanted);
    if (!rejects || !sheared_) {
      change_ = wanted;
      previewed_ = false;
    }
  }
  const bool postponed = input.more_follows && input.down && !input.confirm;
  if (postponed || std::exchange(previewed_, true)) return false;
  if (!rejects) sheared_ = batch.shears(change_);
  return batch.preview(change_);
}

// The scene may be large, so it is asked again only when the question has changed.
void Drag::find_snap_point(const Input& input, bool pointer_moved, const HostScene& scene) {
  Magnet magnet = input.snap_to_surface ? Magnet::Surface : Magnet::None;
  if (input.snap_to_vertex) magnet = Magnet::Vertex;
  if (magnet == magnet_ && !pointer_moved) return;
  magnet_ = magnet;

  std::optional<glm::dvec3> point;
  if (magnet == Magnet::Vertex) {
    point = scene.nearest_vertex(view_, pointer_, Among::Unselected);
  } else if (magnet == Magnet::Surface) {
    point = scene.surface_hit(screen_ray(view_.camera, view_.viewport, pointer_));
  }
  snap_point_.reset();
  if (point && in_range(*point)) snap_point_ = *point - layout_.placement.pivot;
}

Change Drag::wanted_change(bool ctrl) const {
  Change change = tracker_.change();
  if (const std::optional<double> number = typed_.value()) {
    return with_number(change, *info_, *number);
  }
  if (snap_point_) {
    change.distances = (*snap_point_ - source_.value_or(glm::dvec3{0})) * layout_.placement.axes;
    for (int i = 0; i < 3; ++i) {
      if (!info_->spans(i)) change.distances[i] = 0;
    }
    return change;
  }
  if (has_moved_ && settings_.snap.enabled != ctrl) change = stepped(change);
  change.ratio = std::max(change.ratio, least_ratio);
  return change;
}

Change Drag::stepped(Change change) const {
  const Snap& snap = settings_.snap;
  change.degrees = round_to_step(change.degrees, snap.degrees);
  change.ratio = 1 + round_to_step(change.ratio - 1, snap.ratio);
  if (info_->motion != Motion::Move) return change;
  if (snap.absolute) {
    change.distances = stepped_on_grid(change.distances);
  } else {
    for (int i = 0; i < 3; ++i)
      change.distances[i] = round_to_step(change.distances[i], snap.metres);
  }
  return change;
}

glm::dvec3 Drag::stepped_on_grid(glm::dvec3 distances) const {
  const Snap& snap = settings_.snap;
  const glm::dmat3& axes = layout_.placement.axes;
  // A free move has no axes of its own, so it takes those of the grid that the view lets it travel.
  const bool free = info_->form == Form::Center;
  const glm::dmat3 directions = free ? axes_of(snap.grid_rotation) : axes;
  const glm::dvec3 start = (layout_.placement.pivot - snap.grid_origin) * directions;
  if (!in_range(start)) return distances;
  if (free) distances = axes * distances * directions;
  for (int i = 0; i < 3; ++i) {
    const bool along_view = std::abs(glm::dot(directions[i], view_.camera.forward)) > 1 - 1e-9;
    if (free ? along_view : !info_->spans(i)) continue;
    distances[i] = round_to_step(start[i] + distances[i], snap.metres) - start[i];
    // A pivot that is on the grid to within rounding stays as it is.
    if (std::abs(distances[i]) <= 2e-15 * largest(start)) distances[i] = 0;
  }
  return free ? directions * distances * axes : distances;
}

Placement Drag::placement() const {
  Placement placement = layout_.placement;
  placement.pivot += offset();
  return placement;
}

Marks Drag::marks() const {
  Marks marks{
      .hot = info_->handle, .dragging = true, .ratio = change_.ratio, .snap_source = source_};
  if (info_->motion == Motion::Move) {
    const glm::dvec3 carried = source_.value_or(glm::dvec3{0});
    marks.trail = {carried - offset(), carried};
    if (snap_point_ && typed_.text().empty()) marks.snap_point = *snap_point_ - offset();
  } else if (info_->form == Form::Trackball) {
    marks.trail = {layout_.from_screen(press_), layout_.from_screen(pointer_)};
  } else if (info_->motion == Motion::Rotate) {
    marks.sector = {change_.axis, tracker_.grabbed(), change_.degrees};
  }
  return marks;
}

}  // namespace zui::gizmo::detail
