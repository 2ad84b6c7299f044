#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include <zui/editor_session/arrange.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>

#include "editor/two_cubes.hpp"
#include "editor_session/scene_helpers.hpp"
#include "shell.hpp"
#include "support/process.hpp"

namespace zui::test {

/// Works in the editor's shell at random, on the courtyard as opened from a file. It goes through
/// the driver, since a harness keeps a note of each of its own inputs.
class RandomUser {
 public:
  RandomUser(std::size_t history_bytes, unsigned seed) : dice_(seed) {
    session = EditorSession(Scene(), {.history_bytes = history_bytes, .max_messages = 50});
    gltf::Document fresh;
    REQUIRE(gltf::save(fresh, make_courtyard(), folder_.path("yard.glb")));
    REQUIRE(shell.document.open(folder_.path("yard.glb")));
    ui_->settle();
  }

  void act() {
    all_ = session.scene().entities().to_vector();
    const Revision before = session.history().revision();
    const std::size_t applied = session.history().undo_count();
    const Action& action = actions.at(dice_.below(actions.size()));
    // The viewport's own keys act only under the pointer.
    driver_.move_to(shell.viewport.bounds().center());
    (this->*action.run)();
    show();
    if (session.history().revision() != before || session.history().undo_count() != applied) {
      ++steps_by_action[action.name];
    }
  }

  /// The scene as a .glb file, saved beside the one that was opened.
  std::string saved() {
    gltf::Document document = shell.document.file();
    REQUIRE(gltf::save(document, session.scene(), folder_.path("saved.glb")));
    return read_text(folder_.path("saved.glb"));
  }
  void settle() { ui_->settle(); }
  /// Frees the UI context with its caches. No action may follow.
  void close_ui() { ui_.reset(); }

  editor::Shell shell;
  EditorSession& session = shell.session;
  /// How often each action added to the history or moved through it.
  std::map<std::string_view, std::size_t> steps_by_action;

 private:
  struct Action {
    std::string_view name;
    void (RandomUser::*run)();
  };

  // Time leaps, so that transitions take no frames.
  void show() { ui_->frame(Seconds(1)); }
  bool chance(std::size_t one_in) { return dice_.below(one_in) == 0; }
  EntityId any() { return all_.empty() ? EntityId() : all_[dice_.below(all_.size())]; }
  bool crowded() const { return all_.size() > 100; }
  void run(std::string_view name) {
    command_ = name;
    show();
  }
  template <std::size_t Count>
  void run_one_of(const std::array<std::string_view, Count>& names) {
    run(names.at(dice_.below(Count)));
  }
  void button(bool down) { driver_.push(ButtonEvent{PointerButton::Left, down}); }
  void stroke(Vec2d from, double reach) {
    driver_.move_to(from);
    button(true);
    show();
    for (int step = 0; step < 2; ++step) {
      driver_.move_to(from + Vec2d{dice_.between(-reach, reach), dice_.between(-reach, reach)});
      show();
    }
  }
  bool click(const testing::Query& query) {
    const Result<Vec2d> point = driver_.aim(query, testing::Driver::Purpose::Press);
    if (!point) return false;
    driver_.move_to(*point);
    button(true);
    button(false);
    show();
    return true;
  }
  void enter(const testing::Query& field, std::string text) {
    if (!click(field)) return;
    driver_.tap("ctrl+a");
    driver_.push(TextEvent{std::move(text)});
    show();
    driver_.tap(chance(5) ? Chord("escape") : Chord("enter"));
    show();
    unfocus_ = true;
  }
  void have_selection() {
    if (session.selection().active() && !chance(3)) return;
    session.select(any());
    show();
  }

  void select() {
    if (chance(8)) return run(chance(2) ? "Select all" : "Select none");
    if (chance(20)) return session.select_grid();
    session.select(Ids{any(), any()}, static_cast<SelectMode>(dice_.below(4)));
  }
  void box_select() {
    stroke(shell.viewport.bounds().center() + Vec2d{150, 100}, 300);
    button(false);
  }
  void drag() {
    if (session.selection().target() != SceneTarget::Grid) have_selection();
    gizmo::Settings& settings = gizmo::settings_of(session);
    constexpr std::array handles{gizmo::Handle::MoveX, gizmo::Handle::MoveY, gizmo::Handle::RotateY,
                                 gizmo::Handle::RotateX, gizmo::Handle::ScaleZ};
    settings.tool = gizmo::Tool::All;
    settings.space = static_cast<gizmo::Space>(dice_.below(2));
    settings.pivot = static_cast<gizmo::Pivot>(dice_.below(4));
    settings.snap.enabled = chance(4);
    shell.viewport.camera().frame(session.selection_bounds(), 1);
    show();
    const Result<Vec2d> grip = shell.viewport.handle_point(handles.at(dice_.below(handles.size())));
    if (!grip) return;
    const bool copies = !crowded() && chance(10);
    if (copies) driver_.key_down(Key::D);
    stroke(*grip, 20);
    if (chance(4)) driver_.tap(chance(2) ? Chord("escape") : Chord("ctrl+z"));
    button(false);
    if (copies) driver_.key_up(Key::D);
  }
  void add() {
    if (crowded()) return remove();
    run_one_of<5>({"Add cube", "Add cone", "Add empty", "Add spot light", "Add camera"});
  }
  void place() {
    if (crowded()) return remove();
    const Result<gltf::Kit> kit = shell.kit.open(kit_path_);
    REQUIRE(kit);
    kit->place(session, {.translation = dice_.vector(-5, 5)});
  }
  void duplicate() {
    if (crowded()) return remove();
    have_selection();
    driver_.tap("ctrl+d");
  }
  void remove() {
    if (all_.size() < 20) return add();
    session.select(any());
    show();
    driver_.tap("delete");
  }
  void group() {
    if (crowded()) return remove();
    have_selection();
    driver_.tap("ctrl+g");
  }
  void reparent() {
    const EntityId target = any();
    session.reparent(Ids{any(), any()}, chance(3)
                                            ? Placement{target}
                                            : Placement{session.scene().parent(target), target});
  }
  void arrange() {
    have_selection();
    run_one_of<4>({"Align X centre", "Drop to surface", "Quarter turn left", "Nudge up"});
  }
  void rename() {
    session.select(any());
    show();
    enter("Name", "A name of some length " + std::to_string(dice_.below(1000)));
  }
  void inspect() {
    have_selection();
    constexpr std::array fields{"Position/X", "Rotation/Y", "Scale/Z", "Intensity", "Roughness"};
    const char* field = fields.at(dice_.below(fields.size()));
    if (chance(2)) return enter(field, std::to_string(dice_.between(0.5, 2)));
    if (const auto point = driver_.aim(field, testing::Driver::Purpose::Press)) {
      stroke(*point, 30);
      button(false);
      show();
      unfocus_ = true;
    }
  }
  void filter() { enter("Filter", chance(3) ? "c" : " "); }
  void flag() {
    const EntityId entity = any();
    chance(2) ? session.set_hidden(entity, chance(8)) : session.set_locked(entity, chance(8));
  }
  void undo() {
    for (std::size_t count = 1 + dice_.below(2); count > 0; --count) driver_.tap("ctrl+z");
  }
  void redo() {
    driver_.tap("ctrl+z");
    show();
    driver_.tap("ctrl+shift+z");
  }
  void play() {
    run("Play mode");
    session.simulate([&](Scene& scene) {
      scene.set_local(any(), dice_.trs());
      scene.remove(Ids{any()});
    });
    driver_.tap("delete");
    run("Play mode");
  }

  static constexpr std::array<Action, 19> actions{{
      {"select", &RandomUser::select},
      {"box select", &RandomUser::box_select},
      {"drag", &RandomUser::drag},
      {"drag", &RandomUser::drag},
      {"add", &RandomUser::add},
      {"place", &RandomUser::place},
      {"duplicate", &RandomUser::duplicate},
      {"delete", &RandomUser::remove},
      {"group", &RandomUser::group},
      {"reparent", &RandomUser::reparent},
      {"arrange", &RandomUser::arrange},
      {"rename", &RandomUser::rename},
      {"inspect", &RandomUser::inspect},
      {"filter", &RandomUser::filter},
      {"flag", &RandomUser::flag},
      {"undo", &RandomUser::undo},
      {"redo", &RandomUser::redo},
      {"play", &RandomUser::play},
      {"select", &RandomUser::select},
  }};

  void declare(Ui& ui) {
    if (std::exchange(unfocus_, false)) set_focus(ui, Id::None);
    shell.show(ui);
    if (!command_.empty()) run_command(ui, std::exchange(command_, {}));
  }

  ScratchFolder folder_;
  std::string kit_path_ = write_two_cubes(folder_.path("kit.gltf"));
  Dice dice_;
  Ids all_;
  std::string_view command_;
  bool unfocus_ = false;
  std::unique_ptr<testing::Harness> ui_ = std::make_unique<testing::Harness>(
      [this](Ui& ui) { declare(ui); }, testing::HarnessOptions{.size = {1280, 800}});
  testing::Driver& driver_ = ui_->driver();
};

}  // namespace zui::test
