// What must hold for any camera, hierarchy and sequence of events.

#include <random>

#include "rig.hpp"

namespace zui::gizmo::test {
namespace {

class Random {
 public:
  explicit Random(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
  }
  int below(int count) { return static_cast<int>(between(0, count)); }
  std::string_view part_of(std::string_view text) {
    return text.substr(engine_() % text.size(), 2);
  }
  bool one_in(int count) { return below(count) == 0; }
  dvec3 vector(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Vec2d pixels(double reach) { return {between(-reach, reach), between(-reach, reach)}; }
  glm::dquat rotation() {
    const dvec3 axis = vector(1);
    return turn(between(0, 360), axis);
  }

  /// Sometimes mirrored.
  Trs transform(bool even) {
    Trs trs{vector(1), rotation(), dvec3{between(0.5, 2)}};
    for (int i = 0; i < 3; ++i) {
      if (!even) trs.scale[i] = between(0.4, 2.5);
      if (one_in(5)) trs.scale[i] *= -1;
    }
    return trs;
  }

  /// Up to four roots, each under a chain of up to two parents.
  std::vector<Target> targets(bool even_parents) {
    std::vector<Target> all;
    for (int count = 1 + below(4); count > 0; --count) {
      all.push_back(object(all.size(), transform(false)));
      for (int depth = below(3); depth > 0; --depth) {
        all.back().parent_world *= to_matrix(transform(even_parents));
      }
    }
    return all;
  }

  /// Of either projection and handedness, with `point` somewhere near its middle.
  View view_of(const dvec3& point) {
    const glm::dmat3 axes = glm::mat3_cast(rotation());
    const double distance = between(8, 40);
    const bool flat = one_in(2);
    const double spread = between(0.2, 1);
    const Camera camera{.eye = point + (axes[2] + vector(0.2 * spread)) * distance,
                        .right = one_in(3) ? -axes[0] : axes[0],
                        .up = axes[1],
                        .forward = -axes[2],
                        .projection = flat ? Projection::Orthographic : Projection::Perspective,
                        .half_height = flat ? spread * distance : spread};
    return {camera, {between(0, 300), between(0, 300), between(600, 1400), between(600, 900)}};
  }

  Rig rig(Tool tool, bool even_parents = false) {
    Rig rig(tool, targets(even_parents));
    rig.settings.space = static_cast<Space>(below(2));
    rig.settings.pivot = static_cast<Pivot>(below(5));
    rig.settings.custom_pivot = vector(2);
    rig.step();
    rig.view = view_of(*rig.gizmo.pivot());
    return rig;
  }

 private:
  std::mt19937_64 engine_;
};

/// The gizmo's axes, by Newton's iteration for the polar decomposition.
glm::dmat3 frame_of(const Rig& rig, bool local) {
  if (!local) return glm::dmat3{1};
  const Target& active = rig.targets.back();
  glm::dmat3 axes = glm::dmat3(active.parent_world) * glm::mat3_cast(active.local.rotation);
  for (int i = 0; i < 20; ++i) axes = (axes + glm::transpose(glm::inverse(axes))) * 0.5;
  return axes;
}

/// Whether every target has gone from where it was in `before` by the world transform `motion`.
bool carried(const Rig& rig, const std::vector<Target>& before, const glm::dmat4& motion,
             bool axes_too) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    const glm::dmat4 expected = motion * world_of(before[i]);
    const glm::dmat4 actual = world_of(rig.targets[i]);
    for (int column = axes_too ? 0 : 3; column < 4; ++column) {
      if (!near(dvec3(actual[column]), dvec3(expected[column]), 1e-8)) return false;
    }
  }
  return true;
}

glm::dmat4 about(const dvec3& pivot, const glm::dmat3& linear) {
  return to_matrix({pivot}) * glm::dmat4(linear) * to_matrix({-pivot});
}

Handle offset(Handle first, int by) { return static_cast<Handle>(static_cast<int>(first) + by); }

bool finite(const dvec3& v) { return std::isfinite(v.x + v.y + v.z); }

bool all_finite(const Rig& rig) {
  bool fine = true;
  for (const Target& target : rig.targets) {
    fine = fine && finite(target.local.translation + target.local.scale) &&
           std::abs(glm::length(target.local.rotation) - 1) < 1e-9;
  }
  std::vector<Instance> instances;
  rig.gizmo.draw(instances);
  for (const Instance& instance : instances) {
    fine = fine && finite(instance.translation + dvec3(instance.basis[0] + instance.basis[1]));
  }
  return fine && instances.size() < 500;
}

bool same_transforms(const std::vector<Target>& a, const std::vector<Target>& b) {
  return std::ranges::equal(a, b, same_bits<Trs>, &Target::local, &Target::local);
}

void random_event(Random& random, Rig& rig) {
  switch (random.below(16)) {
    case 0: rig.input.cancel = true; break;
    case 1: rig.input.down = false; break;
    case 2: rig.input.ctrl = !rig.input.ctrl; break;
    case 3: rig.input.shift = !rig.input.shift; break;
    case 4: rig.input.typed = random.part_of("-7,\b0.5"); break;
    case 5: rig.input.confirm = true; break;
    case 6: rig.settings.tool = static_cast<Tool>(random.below(5)); break;
    case 7: rig.view = random.view_of(*rig.gizmo.pivot()); break;
    case 8: rig.input.pointer = random.pixels(1e5); break;
    case 9:
    case 10:
    case 11:
      if (const auto point = rig.gizmo.grab_point(static_cast<Handle>(random.below(19)))) {
        rig.input.pointer = *point;
        rig.input.pressed = rig.input.down = true;
      }
      break;
    default: rig.input.pointer = rig.input.pointer + random.pixels(60);
  }
}

}  // namespace

TEST_CASE("A point grabbed on a move handle stays under the pointer") {
  int drags = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Rig rig = random.rig(Tool::Translate);
    const Camera& camera = rig.view.camera;
    const dvec3 pivot = *rig.gizmo.pivot();
    const double length = 80 * pixel_size(camera, rig.view.viewport, camera.depth_of(pivot));
    const glm::dmat3 axes = frame_of(rig, rig.settings.space == Space::Local) * length;

    const int index = random.below(7);
    const dvec3 u = index < 6 ? axes[index % 3] : camera.right * length * 0.1;
    const dvec3 v =
        index < 6 ? axes[(index + 1) % 3] * (index < 3 ? 0.0 : 1.0) : camera.up * length * 0.1;
    const dvec3 grabbed = pivot + (u + v) * (index < 3 ? 0.9 : 0.42);
    const dvec3 amounts = random.vector(1.5);
    const dvec3 shift = u * amounts.x + v * amounts.y;
    if (rig.hover(rig.pixel(grabbed)) != to_string(offset(Handle::MoveX, index))) continue;

    const std::vector<Target> before = rig.targets;
    rig.press(rig.pixel(grabbed));
    rig.move(rig.pixel(grabbed + shift));
    REQUIRE(carried(rig, before, to_matrix({shift}), true));
    ++drags;
  }
  CHECK(drags > 300);
}

TEST_CASE("Travel across an axis on the screen neither moves nor scales") {
  int drags = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool moves = random.one_in(2);
    Rig rig = random.rig(moves ? Tool::Translate : Tool::Scale);
    rig.settings.space = Space::Local;
    rig.settings.shear = Shear::Warn;
    const int index = random.below(3);
    const Handle handle = offset(moves ? Handle::MoveX : Handle::ScaleX, index);
    if (!rig.grab_point(handle)) continue;
    const dvec3 pivot = *rig.gizmo.pivot();
    const Vec2d run = rig.pixel(pivot + frame_of(rig, true)[index]) - rig.pixel(pivot);
    const Vec2d along = run * (1 / std::hypot(run.x, run.y));
    const std::vector<Target> before = rig.targets;

    rig.grab(handle);
    rig.move_by(-150 * along.y, 150 * along.x);
    REQUIRE(same_transforms(rig.targets, before));
    rig.move_by(10 * along.x, 10 * along.y);
    const double value = rig.value();
    REQUIRE(value > (moves ? 0 : 1));
    rig.move_by(400 * along.y, -400 * along.x);
    REQUIRE(rig.value() == exactly(value));
    ++drags;
  }
  CHECK(drags > 300);
}

TEST_CASE("A point grabbed on a ring stays under the pointer, and unwarned turns are rigid") {
  int drags = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool even_parents = random.one_in(2);
    Rig rig = random.rig(Tool::Rotate, even_parents);
    rig.settings.shear = Shear::Warn;
    const Camera& camera = rig.view.camera;
    const dvec3 pivot = *rig.gizmo.pivot();
    const double length = 80 * pixel_size(camera, rig.view.viewport, camera.depth_of(pivot));
    const glm::dmat3 axes = frame_of(rig, rig.settings.space == Space::Local);
    const int index = random.below(3);
    const dvec3 spoke = turn(random.between(0, 360), axes[index]) * axes[(index + 1) % 3] * length;
    const bool flat = camera.projection == Projection::Orthographic;
    const dvec3 sight = flat ? camera.forward : glm::normalize(pivot - camera.eye);
    if (std::abs(glm::dot(sight, axes[index])) < std::sin(20.1 * degree) ||
        rig.settings.pivot == Pivot::Individual ||
        rig.hover(rig.pixel(pivot + spoke)) != to_string(offset(Handle::RotateX, index))) {
      continue;
    }

    const std::vector<Target> before = rig.targets;
    const glm::dquat rotation = turn(random.between(-170, 170), axes[index]);
    rig.press(rig.pixel(pivot + spoke));
    rig.move(rig.pixel(pivot + rotation * spoke));
    const bool exact = rig.measurement().warnings.empty();
    const glm::dmat4 motion = about(pivot, glm::mat3_cast(rotation));
    REQUIRE((exact || !even_parents));
    REQUIRE(carried(rig, before, motion, false));
    // One root in local space turns in its parent's frame, which the parent then stretches.
    const bool own_channel = rig.targets.size() == 1 && rig.settings.space == Space::Local;
    REQUIRE((own_channel && !even_parents ? exact : carried(rig, before, motion, true) == exact));
    ++drags;
  }
  CHECK(drags > 150);
}

TEST_CASE("A group scale keeps positions exact, and warns just when it cannot keep shapes") {
  int drags = 0;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Rig rig = random.rig(Tool::Scale);
    rig.settings.shear = Shear::Warn;
    const int index = random.below(7);
    const Handle handle = offset(Handle::ScaleX, index);
    if (rig.targets.size() == 1 || rig.settings.pivot == Pivot::Individual) continue;
    if (!rig.grab_point(handle)) continue;

    const glm::dmat3 axes = frame_of(rig, rig.settings.space == Space::Local);
    glm::dmat3 factors{index == 6 ? 1.7 : 1.0};
    factors[index % 3][index % 3] = 1.7;
    if (index >= 3) factors[(index + 1) % 3][(index + 1) % 3] = 1.7;
    const glm::dmat4 motion = about(*rig.gizmo.pivot(), axes * factors * glm::transpose(axes));
    const std::vector<Target> before = rig.targets;
    rig.grab(handle, "1.7");
    REQUIRE(carried(rig, before, motion, false));
    REQUIRE(carried(rig, before, motion, true) == rig.measurement().warnings.empty());
    ++drags;
  }
  CHECK(drags > 120);
}

TEST_CASE("Any sequence of events stays finite, and each drag commits once or restores") {
  int commits = 0;
  int cancels = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Rig rig = random.rig(Tool::All);
    rig.settings.snap = {.enabled = random.one_in(2), .absolute = random.one_in(2)};
    rig.settings.shear = static_cast<Shear>(random.below(2));
    std::vector<Target> saved = rig.targets;
    for (int event = 0; event < 150; ++event) {
      random_event(random, rig);
      const Edit edit = rig.step();
      const bool live = rig.gizmo.active().has_value();
      REQUIRE((all_finite(rig) && rig.begun == rig.commits + rig.cancels + (live ? 1 : 0) &&
               (rig.input.down || !live)));
      if (live) continue;
      REQUIRE(same_transforms(rig.targets, saved) != edit.phases.committed);
      for (std::size_t i = 0; edit.phases.committed && i < saved.size(); ++i) {
        REQUIRE(same_bits(edit.before[i], saved[i].local));
      }
      saved = rig.targets;
    }
    commits += rig.commits;
    cancels += rig.cancels;
  }
  CHECK(commits > 100);
  CHECK(cancels > 100);
}

}  // namespace zui::gizmo::test
