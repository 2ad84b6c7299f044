#include "gestures.hpp"

#include <algorithm>
#include <cmath>

#include "node_search.hpp"
#include "words.hpp"

namespace zui::testing::detail {

double GestureSource::between(double low, double high) {
  return std::round(low + (high - low) * static_cast<double>(below(1025)) / 1024);
}

std::string GestureSource::any_of(std::initializer_list<const char*> choices) {
  return choices.begin()[below(choices.size())];
}

// A role is chosen first, or a long list would take nearly every click from the rest.
const SemanticNode& GestureSource::any_target(const Driver& driver) {
  std::vector<const SemanticNode*> nodes = Query().find_all(root_);
  std::erase_if(
      nodes, [&](const SemanticNode* node) { return !node->interactive || node->visible.empty(); });
  constexpr int tries = 12;
  for (int tried = 0; tried < tries && !nodes.empty(); ++tried) {
    std::vector<const SemanticNode*> kin = nodes;
    if (one_in(2)) {
      std::vector<Role> roles;
      for (const SemanticNode* node : nodes) {
        if (std::ranges::count(roles, node->role) == 0) roles.push_back(node->role);
      }
      const Role role = roles[below(roles.size())];
      std::erase_if(kin, [role](const SemanticNode* node) { return node->role != role; });
    }
    const SemanticNode& node = *kin[below(kin.size())];
    const Id hit = driver.context().node_at(node.visible.center().as<double>(), driver.window().id);
    if (!ancestry(node, hit).empty()) return node;
  }
  return root_;
}

// A name makes a script readable, and keeps its meaning when earlier lines are left out. It is for
// a gesture's first line only, since the target may be gone by a later one.
std::string GestureSource::move_onto(const Driver& driver, const SemanticNode& target) {
  const bool large = target.visible.width > 100 && target.visible.height > 100;
  // After a click on a slider, time passes before the next command.
  const bool may_wait = after_click_ && std::ranges::any_of(Query(Role::Slider).find_all(root_),
                                                            &SemanticNode::focused);
  if (!target.name.empty() && !one_in(large ? 2 : 4) && !may_wait &&
      Query(target.name).find(root_).value_or(nullptr) == &target &&
      driver.aim(target, Driver::Purpose::Hover)) {
    return "move to " + in_quotes(target.name);
  }
  return move_within(target.visible);
}

std::string GestureSource::move_within(const Rect& area) {
  return "move " + spell(Vec2d{between(area.x, area.right()), between(area.y, area.bottom())});
}

std::string GestureSource::any_move(const Driver& driver) {
  const Vec2d size = driver.display().size;
  switch (below(8)) {
    case 0:
      return "move " + spell(Vec2d{between(-size.x, 2 * size.x), between(-size.y, 2 * size.y)});
    case 1:
    case 2:
    case 3: return move_within(any_target(driver).visible);
    default: return "move by " + spell(Vec2d{between(-90, 90), between(-90, 90)});
  }
}

Lines GestureSource::click(const Driver& driver) {
  const std::string move = move_onto(driver, any_target(driver));
  switch (below(10)) {
    case 0: return {move, "press right", "release right"};
    case 1: return {move, "click", "click"};
    case 2: return with_modifier({move, "press", "release"});
    case 3: return {move, "click"};
    default: return {move, "press", "release"};
  }
}

// What happens while the button is down is where most faults are.
Lines GestureSource::drag(const Driver& driver) {
  const std::string button = any_of({"", "", "", "", " right", " middle"});
  Lines lines{move_onto(driver, any_target(driver)), "press" + button};
  for (std::size_t moves = 1 + below(4); moves > 0; --moves) {
    lines.push_back(any_move(driver));
    if (!one_in(5)) continue;
    const std::array<Lines, 7> interruptions{Lines{"key escape"},
                                             Lines{"blur", "focus"},
                                             Lines{"press right", "release right"},
                                             Lines{"wheel 0 -2"},
                                             keys(),
                                             typing(),
                                             window_event()};
    const Lines& chosen = interruptions[below(interruptions.size())];
    lines.insert(lines.end(), chosen.begin(), chosen.end());
  }
  lines.push_back("release" + button);
  return one_in(5) ? with_modifier(std::move(lines)) : lines;
}

Lines GestureSource::with_modifier(Lines lines) {
  const std::string key = any_of({"shift", "ctrl", "alt"});
  lines.insert(lines.begin() + 1, "keydown " + key);
  lines.push_back("keyup " + key);
  return lines;
}

std::string GestureSource::any_key() {
  if (one_in(4)) {
    return any_of({"ctrl+z", "ctrl+z", "ctrl+shift+z", "ctrl+a", "ctrl+c", "ctrl+x", "ctrl+v",
                   "ctrl+d", "shift+tab", "f2", "f10", "menu"});
  }
  const std::string held = any_of({"", "", "", "", "", "shift+", "ctrl+", "ctrl+shift+", "alt+"});
  if (one_in(4))
    return held + lower_case(key_names[1 + below(static_cast<std::size_t>(Key::Shift) - 1)]);
  return held +
         any_of({"tab", "tab", "enter", "enter", "escape", "space", "left", "right", "up", "down",
                 "down", "home", "end", "pageup", "pagedown", "backspace", "delete"});
}

Lines GestureSource::keys() {
  Lines lines;
  for (std::size_t count = 1 + below(3); count > 0; --count) lines.push_back("key " + any_key());
  return lines;
}

Lines GestureSource::typing() {
  std::string text =
      any_of({"a",       "e",       "0",       "1",      "-2.5",    "3,5",        "1e308",
              "-1e-320", "nan",     "2*(3+",   "90°",    "#80ff",   " ",          "two words",
              "%s%n{}",  "a\nb\tc", "e\u0301", "日本語", "שלום 12", "👩‍🚀"});
  if (one_in(20)) text = std::string(300, 'W');
  Lines lines{(one_in(10) ? "compose " : "type ") + in_quotes(text)};
  // A composition that never ended would take every key from then on.
  if (lines.front().starts_with("compose")) lines.push_back("type " + in_quotes(text));
  if (one_in(2)) lines.push_back("key " + any_of({"enter", "enter", "tab", "escape"}));
  return lines;
}

Lines GestureSource::window_event() {
  switch (below(8)) {
    case 0: return {"resize " + spell(Vec2d{between(0, usual_.size.x), between(0, usual_.size.y)})};
    case 1: return {"resize " + any_of({"0 0", "1 1", "40 30"}), "resize " + spell(usual_.size)};
    case 2: return {"scale " + any_of({"0.75", "1.25", "1.5", "2"})};
    case 3: return {"blur", "focus"};
    case 4: return {"leave"};
    default: return {"scale " + spell(usual_.scale), "resize " + spell(usual_.size)};
  }
}

Lines GestureSource::next(const Driver& driver) {
  root_ = driver.tree();
  Lines lines = any_gesture(driver);
  after_click_ = !lines.empty() && lines.back().starts_with("click");
  return lines;
}

Lines GestureSource::any_gesture(const Driver& driver) {
  if (driver.windows().size() > 1 && one_in(8)) {
    if (driver.window().id != Id::None && one_in(6)) return {"close"};
    return {"window @" + std::to_string(below(driver.windows().size()))};
  }
  if (!extra_.empty() && one_in(8)) return extra_[below(extra_.size())];
  const std::size_t roll = below(100);
  if (roll < 36) return click(driver);
  if (roll < 54) return drag(driver);
  if (roll < 76) return keys();
  if (roll < 86) return typing();
  if (roll < 92) {
    return {move_onto(driver, any_target(driver)),
            "wheel " + any_of({"0 -1", "0 1", "0 -6", "0 6", "3 0", "-3 0", "0.3 -0.3", "0 -500"})};
  }
  if (roll < 96) return {any_move(driver), "wait 600"};
  return window_event();
}

}  // namespace zui::testing::detail
