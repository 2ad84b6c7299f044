#include "desk.hpp"

namespace zui::test {
namespace {

/// Every number that a drag can write.
std::vector<Trs> transforms_of(const Scene& scene) {
  std::vector<Trs> all{{scene.grid().origin, scene.grid().rotation}};
  for (const EntityId entity : scene.entities()) all.push_back(scene.local(entity));
  return all;
}

bool identical(const std::vector<Trs>& a, const std::vector<Trs>& b) {
  return std::ranges::equal(a, b, same_bits);
}

struct Monkey : Desk {
  explicit Monkey(unsigned seed) : dice(seed) {
    Scene tree = scene_with_assets();
    for (int i = 0; i < 8; ++i) {
      const EntityId parent = i > 0 && dice.below(2) == 0 ? any_entity() : EntityId{};
      Trs placed = dice.trs();
      placed.translation *= 0.3;
      entities.push_back(tree.create({.parent = parent, .local = placed, .mesh = cube}));
    }
    two = true;
    view.camera().set_perspective(dice.vector(4, 9), {0, 0, 0}, 60);
    load(std::move(tree));
    session.select(any_entity());
  }

  EntityId any_entity() { return entities[dice.below(entities.size())]; }

  void press_a_handle() {
    const gizmo::SceneViewport& in = dice.below(2) == 0 ? view : back;
    for (int tries = 0; tries < 8; ++tries) {
      const Result<Vec2d> point = in.handle_point(static_cast<Handle>(dice.below(19)));
      if (!point) continue;
      ui.push(PointerMoveEvent{*point});
      ui.push(ButtonEvent{});
      return;
    }
  }

  void press_a_key() {
    constexpr std::array keys{Key::Escape, Key::Enter, Key::Backspace, Key::Q,      Key::W,
                              Key::E,      Key::R,     Key::T,         Key::X,      Key::F,
                              Key::V,      Key::C,     Key::Shift,     Key::Digit3, Key::Ctrl};
    ui.push(KeyEvent{.key = keys[dice.below(keys.size())], .down = dice.below(2) == 0});
  }

  void change_the_session() {
    switch (dice.below(9)) {
      case 0: session.undo(); break;
      case 1: session.redo(); break;
      case 2: session.select_grid(); break;
      case 3: settings.pivot = static_cast<gizmo::Pivot>(dice.below(5)); break;
      case 4: session.set_mode(dice.below(4) == 0 ? EditorMode::Play : EditorMode::Edit); break;
      case 5: settings.tool = static_cast<Tool>(1 + dice.below(4)); break;
      default: session.select(any_entity(), SelectMode::Add);
    }
  }

  void act() {
    const Vec2d step{dice.between(-60, 60), dice.between(-60, 60)};
    switch (dice.below(20)) {
      case 0:
      case 1:
      case 2: press_a_handle(); break;
      case 3:
      case 4: ui.push(ButtonEvent{.down = false}); break;
      case 5:
        ui.push(ButtonEvent{static_cast<PointerButton>(dice.below(3)), dice.below(3) == 0});
        break;
      case 6:
      case 7: press_a_key(); break;
      case 8: ui.push(TextEvent{dice.below(2) == 0 ? "2" : "-."}); break;
      case 9: ui.push(WindowFocusEvent{dice.below(3) != 0}); break;
      case 10: ui.push(WheelEvent{{0, dice.between(-1, 1)}}); break;
      case 11:
      case 12: change_the_session(); break;
      default: ui.push(PointerMoveEvent{ui.driver().pointer() + step});
    }
  }

  bool dragging() const { return view.gizmo().active() || back.gizmo().active(); }

  Dice dice;
  Ids entities;
};

TEST_CASE("Whatever happens, each drag is one step or none, and undo restores every bit") {
  std::size_t commits = 0;
  std::size_t cancels = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    Monkey monkey(seed);
    // The scene as each position in the history should have it.
    std::vector<std::vector<Trs>> states{transforms_of(monkey.scene)};
    for (int step = 0; step < 300; ++step) {
      INFO("seed " << seed << ", step " << step);
      const bool was_dragging = monkey.dragging();
      monkey.act();
      const std::size_t steps_before = monkey.history.undo_count();
      monkey.ui.frame();
      const std::size_t steps = monkey.history.undo_count();
      const std::vector<Trs> now = transforms_of(monkey.scene);
      REQUIRE(std::ranges::all_of(now, is_finite));
      REQUIRE(monkey.session.transaction_live() == monkey.dragging());
      REQUIRE((monkey.view.captured() || monkey.back.captured()) == monkey.dragging());
      if (steps != steps_before) {
        REQUIRE((was_dragging && !monkey.dragging() && steps == steps_before + 1));
        REQUIRE_FALSE(identical(now, states[steps_before]));
        states.resize(steps);
        states.push_back(now);
        ++commits;
      } else if (!monkey.dragging()) {
        REQUIRE(identical(now, states[steps]));
        cancels += was_dragging ? 1 : 0;
      }
    }
    monkey.ui.blur();
    CHECK_FALSE(monkey.ui.captured());
    monkey.session.set_mode(EditorMode::Edit);
    monkey.session.jump_to(0);
    CHECK(identical(transforms_of(monkey.scene), states.front()));
  }
  CHECK(commits > 100);
  CHECK(cancels > 100);
}

}  // namespace
}  // namespace zui::test
