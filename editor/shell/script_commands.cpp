#include "script_commands.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include <zui/gizmo/tools.hpp>

namespace editor {

using namespace zui;
using testing::ScriptCall;
using testing::ScriptCommand;

namespace {

std::optional<NodeNumber> node_number(std::string_view word) {
  if (!word.starts_with('@')) return std::nullopt;
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(word.data() + 1, word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return NodeNumber{number};
}

Result<EntityId> only_match(const Scene& scene, const std::string& word,
                            const std::vector<EntityId>& matches) {
  constexpr std::size_t listed = 8;
  if (matches.size() == 1) return matches.front();
  if (matches.empty()) return fail("the scene has no entity \"" + word + '"');
  std::string message =
      std::to_string(matches.size()) + " entities are named \"" + word + "\"; use";
  for (const EntityId match : std::span(matches).first(std::min(listed, matches.size()))) {
    message += " @" + std::to_string(static_cast<std::uint32_t>(scene.node(match)));
  }
  return fail(matches.size() > listed ? message + " …" : message);
}

/// One walk of the scene finds all the names.
Result<std::vector<EntityId>> find_entities(const Scene& scene,
                                            std::span<const std::string> words) {
  std::unordered_map<std::string_view, std::vector<EntityId>> named;
  const auto numbered = [&](std::string_view word) {
    return scene.find(node_number(word).value_or(NodeNumber::None));
  };
  for (const std::string& word : words) {
    if (!numbered(word)) named[word];
  }
  if (!named.empty()) {
    for (const EntityId entity : scene.entities()) {
      const auto wanted = named.find(scene.name(entity));
      if (wanted != named.end()) wanted->second.push_back(entity);
    }
  }
  std::vector<EntityId> entities;
  for (const std::string& word : words) {
    const Result<EntityId> entity =
        numbered(word) ? numbered(word) : only_match(scene, word, named[word]);
    if (!entity) return fail(entity.error());
    entities.push_back(*entity);
  }
  return entities;
}

Result<glm::dvec3> point(const ScriptCall& call) {
  return call.numbers<3>().map([](auto xyz) { return glm::dvec3(xyz[0], xyz[1], xyz[2]); });
}

/// Sets an enum whose values are in the order of `words`.
template <class Enum>
Result<> choose(const ScriptCall& call, Enum& setting,
                std::initializer_list<std::string_view> words) {
  return call.choice(0, words).map([&](std::size_t index) { setting = static_cast<Enum>(index); });
}

Result<> select(Shell& shell, ScriptCall& call) {
  return find_entities(shell.session.scene(), call.words()).map([&](const auto& entities) {
    shell.session.select(entities);
  });
}

Result<> select_grid(Shell& shell, ScriptCall& /*call*/) {
  shell.session.select_grid();
  return {};
}

Result<> reparent(Shell& shell, ScriptCall& call) {
  return find_entities(shell.session.scene(), call.words()).and_then([&](const auto& entities) {
    const EntityId parent = entities.size() > 1 ? entities[1] : EntityId();
    return shell.session.reparent(std::span(entities).first(1), {.parent = parent});
  });
}

Result<> mode(Shell& shell, ScriptCall& call) {
  EditorMode chosen{};
  return choose(call, chosen, {"edit", "play"}).map([&] { shell.session.set_mode(chosen); });
}

Result<> pivot(Shell& shell, ScriptCall& call) {
  gizmo::Settings& settings = gizmo::settings_of(shell.session);
  if (call.words().size() == 1) {
    return choose(call, settings.pivot, {"active", "median", "bounds", "individual"});
  }
  return point(call).map([&](const glm::dvec3& custom) {
    settings.pivot = gizmo::Pivot::Custom;
    settings.custom_pivot = custom;
  });
}

Result<> snap(Shell& shell, ScriptCall& call) {
  gizmo::Snap& settings = gizmo::settings_of(shell.session).snap;
  if (call.words().size() == 1) {
    return call.choice(0, {"off"}).map([&](std::size_t) { settings.enabled = false; });
  }
  const auto steps = call.numbers<3>();
  if (!steps) return fail(steps.error());
  if (std::ranges::min(*steps) < 0) return call.misuse("a step cannot be negative");
  const bool absolute = call.words().size() == 4;
  if (absolute && call.word(3) != "absolute")
    return call.misuse("only \"absolute\" may follow the steps");
  settings = {true, (*steps)[0], (*steps)[1], (*steps)[2], absolute};
  return {};
}

/// The viewport that a command means: one in the window that the script addresses, if it has any.
gizmo::SceneViewport& viewport_for(Shell& shell, ScriptCall& call) {
  return shell.viewports.current_in(call.driver().window().id);
}

/// The index, among the script's windows, of the one that shows that viewport.
std::size_t viewport_window(Shell& shell, ScriptCall& call) {
  const auto windows = call.driver().windows();
  const Id id =
      shell.viewports.window_of(viewport_for(shell, call)).value_or(call.driver().window().id);
  const auto found = std::ranges::find(windows, id, &testing::SimulatedWindow::id);
  return found != windows.end() ? static_cast<std::size_t>(found - windows.begin()) : 0;
}

/// The script goes with the pointer, so that the press that follows lands there too.
Result<> move_in_viewport(Shell& shell, ScriptCall& call, Vec2d point) {
  return call.driver().address('@' + std::to_string(viewport_window(shell, call))).map([&] {
    call.move_pointer(point);
  });
}

Result<> camera(Shell& shell, ScriptCall& call) {
  const auto kind = call.choice(0, {"perspective", "ortho"});
  if (!kind) return fail(kind.error());
  return call.numbers<7>(1).and_then([&](const std::array<double, 7>& n) {
    const glm::dvec3 eye(n[0], n[1], n[2]);
    const glm::dvec3 target(n[3], n[4], n[5]);
    ViewCamera& view = viewport_for(shell, call).camera();
    return *kind == 0 ? view.set_perspective(eye, target, n[6])
                      : view.set_orthographic(eye, target, n[6]);
  });
}

Result<> move_to_handle(Shell& shell, ScriptCall& call) {
  const auto handle = gizmo::parse_handle(call.word(0));
  if (!handle) return call.misuse("no handle is named \"" + call.words()[0] + '"');
  return viewport_for(shell, call).handle_point(*handle).and_then([&](Vec2d at) {
    return move_in_viewport(shell, call, at);
  });
}

Result<> move_to_world(Shell& shell, ScriptCall& call) {
  return point(call)
      .and_then(
          [&](const glm::dvec3& world) { return viewport_for(shell, call).screen_point(world); })
      .and_then([&](Vec2d at) { return move_in_viewport(shell, call, at); });
}

Result<> save(Shell& shell, ScriptCall& call) {
  const bool copy = call.words().size() > 1;
  if (copy && call.word(1) != "copy") return call.misuse("only \"copy\" may follow the path");
  return shell.document.save(std::string(call.word(0)), {.copy_outside_files = copy});
}

Result<> place(Shell& shell, ScriptCall& call) {
  const Result<gltf::Kit> kit = shell.kit.open(call.words()[0]);
  if (!kit) return fail(kit.error());
  const Vec2d pointer = call.driver().windows()[viewport_window(shell, call)].pointer;
  Trs local =
      gizmo::landing_at(shell.session, viewport_for(shell, call), pointer).rest(kit->bounds());
  if (call.words().size() > 1) {
    const auto at = call.numbers<3>(1);
    if (!at) return fail(at.error());
    local = {.translation = {(*at)[0], (*at)[1], (*at)[2]}};
  }
  return kit->place(shell.session, local).map([](EntityId) {});
}

Result<> show_assets(Shell& shell, ScriptCall& call) {
  shell.kit.browser.show_folder(call.words()[0]);
  show_panel(shell.layout, "Assets");
  return {};
}

Result<> print_state(Shell& shell, ScriptCall& call) {
  const Scene& scene = shell.session.scene();
  auto entities = find_entities(scene, call.words());
  if (!entities) return fail(entities.error());
  if (call.words().empty()) {
    *entities = scene.entities().to_vector();
    std::ranges::sort(*entities, {}, [&](EntityId entity) { return scene.node(entity); });
  }
  call.print(state_json(shell, viewport_for(shell, call), call.driver().pointer(), *entities));
  return {};
}

}  // namespace

std::vector<ScriptCommand> script_commands(Shell& shell) {
  constexpr std::size_t any = ScriptCommand::any_number;
  const auto on = [&shell](Result<> (*run)(Shell&, ScriptCall&)) {
    return [&shell, run](ScriptCall& call) { return run(shell, call); };
  };
  gizmo::Settings& settings = gizmo::settings_of(shell.session);
  return {
      {"open", "PATH", 1, 1,
       [&](ScriptCall& call) { return shell.document.open(call.words()[0]); }},
      {"save", "[PATH [copy]]", 0, 2, on(save)},
      {"place", "PATH [X Y Z]", 1, 4, on(place)},
      {"assets", "FOLDER", 1, 1, on(show_assets)},
      {"select", "[ENTITY...]", 0, any, on(select)},
      {"select-grid", "", 0, 0, on(select_grid)},
      {"reparent", "ENTITY [PARENT]", 1, 2, on(reparent)},
      {"tool", "select|translate|rotate|scale|all", 1, 1,
       [&](ScriptCall& call) {
         return choose(call, settings.tool, {"select", "translate", "rotate", "scale", "all"});
       }},
      {"space", "world|local", 1, 1,
       [&](ScriptCall& call) { return choose(call, settings.space, {"world", "local"}); }},
      {"shear", "warn|reject", 1, 1,
       [&](ScriptCall& call) { return choose(call, settings.shear, {"warn", "reject"}); }},
      {"mode", "edit|play", 1, 1, on(mode)},
      {"pivot", "active|median|bounds|individual, or X Y Z", 1, 3, on(pivot)},
      {"snap", "off, or METRES DEGREES RATIO [absolute]", 1, 4, on(snap)},
      {"camera", "perspective|ortho EX EY EZ TX TY TZ FOV|HEIGHT", 8, 8, on(camera)},
      {"move handle", "NAME", 1, 1, on(move_to_handle)},
      {"move world", "X Y Z", 3, 3, on(move_to_world)},
      {"state", "[ENTITY...]", 0, any, on(print_state)},
  };
}

}  // namespace editor
