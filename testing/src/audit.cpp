#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include <zui/testing/audit.hpp>

#include "contrast.hpp"
#include "node_search.hpp"
#include "words.hpp"

namespace zui::testing {
namespace {

using IdSet = std::unordered_set<Id>;

bool has_role(const SemanticNode& node, std::initializer_list<Role> roles) {
  return std::ranges::count(roles, node.role) > 0;
}

/// Surfaces take input only to scroll, to keep it from what is below, or to pass the focus on.
bool is_control(const SemanticNode& node) {
  return node.interactive &&
         !has_role(node, {Role::Window, Role::Group, Role::Panel, Role::Dialog, Role::Alert,
                          Role::Menu, Role::Tooltip, Role::ScrollArea, Role::TabList});
}

/// Icons are characters from the areas for private use.
bool is_icon(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.empty() ? '\0' : text.front());
  return (text.size() == 3 && (lead == 0xEE || lead == 0xEF)) || (text.size() == 4 && lead >= 0xF3);
}

std::string hex_of(Color color) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text = "#";
  for (const unsigned level : {color.r, color.g, color.b}) {
    text += {digits[level / 16], digits[level % 16]};
  }
  return text;
}

/// In a code editor that is being worked in, Tab indents until Ctrl+Enter ends the edit.
void press_tab(Harness& harness) {
  const SemanticNode before = harness.focused();
  harness.key("tab");
  if (!before.details.multiline) return;
  const SemanticNode after = harness.focused();
  if (after.id != before.id || after.value == before.value) return;
  harness.key("ctrl+z");
  harness.key("ctrl+enter");
  harness.key("tab");
}

/// Stops where the focus comes round, or where a list of endless rows would keep it for ever.
IdSet visit_tab_stops(Harness& harness) {
  constexpr std::size_t max_stops = 10000;
  IdSet stops;
  do {
    press_tab(harness);
  } while (stops.insert(harness.focused().id).second && stops.size() < max_stops);
  return stops;
}

class Auditor {
 public:
  Auditor(const SemanticNode& root, const AuditOptions& options) : root_(root), options_(options) {
    for (const Query& query : options.except) {
      for (const SemanticNode* node : query.find_all(root)) {
        for (const SemanticNode* inner : Query().find_all(*node)) excepted_.insert(inner->id);
      }
    }
  }

  void check_names(const FrameTrace& trace) {
    for (const SemanticNode* node : Query().find_all(root_)) {
      const bool blank = node->name.find_first_not_of(" \t\n") == std::string::npos;
      if (is_control(*node) && (blank || is_icon(node->name))) {
        add(Finding::Kind::NoName, node->id, place_of(node->id) + " has no name");
      }
    }
    for (const UndescribedControl& control : trace.undescribed) {
      add(Finding::Kind::NoName, Id::None,
          to_string(Diagnostic{"a box takes input but has no semantics", control.site}));
    }
  }

  void check_texts(const FrameTrace& trace) {
    std::set<std::pair<Id, std::string>> faint;
    for (const TracedText& text : trace.texts) {
      const bool icon = is_icon(text.shown);
      const auto say = [&](const std::string& problem) {
        std::string message = icon ? "an icon" : detail::excerpt(text.shown);
        message.append(" in ").append(place_of(text.owner)).append(problem);
        return to_string(Diagnostic{message, text.site});
      };
      if (text.cut_off) add(Finding::Kind::ClippedText, text.owner, say(" is cut off"));
      const auto seen = text.disabled ? std::nullopt : detail::least_contrast(trace.list, text);
      const double needed = icon ? options_.icon_contrast : options_.text_contrast;
      if (!seen || seen->ratio >= needed) continue;
      // One widget's many lines in the same colours are one finding.
      if (!faint.emplace(text.owner, hex_of(seen->text) + hex_of(seen->backdrop)).second) continue;
      add(Finding::Kind::LowContrast, text.owner,
          say(" has a contrast of " + detail::spell(std::floor(seen->ratio * 100) / 100) + " (" +
              hex_of(seen->text) + " on " + hex_of(seen->backdrop) + "), under " +
              detail::spell(needed)));
    }
  }

  /// `scope` is all that the keyboard is meant to reach at present.
  void check_reach(const SemanticNode& scope, IdSet stops) {
    // A field may move a cursor through a list of its suggestions, without giving up the focus.
    for (const SemanticNode* node : Query().find_all(scope)) {
      if (node->role != Role::List) continue;
      if (std::ranges::any_of(node->children, &SemanticNode::has_shortcut)) stops.insert(node->id);
    }
    IdSet entered;
    for (const Id stop : stops) {
      for (const SemanticNode* node : ancestry(root_, stop)) entered.insert(node->id);
    }
    for (const SemanticNode* node : Query().find_all(scope)) {
      if (!is_control(*node) || node->disabled || stops.contains(node->id)) continue;
      if (node->has_shortcut || reached_from_group(*node, entered)) continue;
      add(Finding::Kind::Unreachable, node->id, "the keyboard cannot reach " + place_of(node->id));
    }
  }

  std::vector<Finding> take() { return std::move(findings_); }

 private:
  // Tab enters a list, a toolbar or a set of tabs once, and the arrows go on from there.
  bool reached_from_group(const SemanticNode& node, const IdSet& entered) const {
    std::vector<const SemanticNode*> around = ancestry(root_, node.id);
    around.pop_back();
    const bool part = has_role(node, {Role::ScrollBar, Role::Radio});
    if (part && entered.contains(around.back()->id)) return true;
    const bool item = has_role(node, {Role::ListItem, Role::TreeItem, Role::Row, Role::Cell,
                                      Role::ColumnHeader, Role::Tab, Role::MenuItem});
    return std::ranges::any_of(around, [&](const SemanticNode* group) {
      if (has_role(*group, {Role::MenuBar, Role::Menu})) return item;
      if (group->role == Role::Toolbar) return node.focusable && entered.contains(group->id);
      return item && entered.contains(group->id) &&
             has_role(*group, {Role::List, Role::Tree, Role::Table, Role::TabList});
    });
  }

  /// As `button "Save" of "Files" at 10 20`.
  std::string place_of(Id id) const {
    const std::vector<const SemanticNode*> chain = ancestry(root_, id);
    if (chain.size() < 2) return "the window";
    const SemanticNode& node = *chain.back();
    std::string text(to_string(node.role));
    if (!node.name.empty()) text += ' ' + detail::excerpt(node.name);
    const auto named = std::find_if(chain.rbegin() + 1, chain.rend(),
                                    [](const SemanticNode* outer) { return !outer->name.empty(); });
    if (named != chain.rend()) text += " of " + detail::excerpt((*named)->name);
    return text + " at " + detail::spell(Vec2d{std::round(node.rect.x), std::round(node.rect.y)});
  }

  void add(Finding::Kind kind, Id node, std::string message) {
    if (!excepted_.contains(node)) findings_.push_back({kind, node, std::move(message)});
  }

  const SemanticNode& root_;
  const AuditOptions& options_;
  IdSet excepted_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> audit(Harness& harness, const AuditOptions& options) {
  harness.settle();
  const SemanticNode root = harness.tree();
  const FrameTrace trace = harness.context().trace(harness.driver().window().id);
  Auditor auditor(root, options);
  auditor.check_names(trace);
  auditor.check_texts(trace);

  // An open dialog or menu holds the focus, and keeps the keyboard from all else on purpose.
  const SemanticNode* scope = &root;
  for (const SemanticNode* node : ancestry(root, harness.focused().id)) {
    if (has_role(*node, {Role::Dialog, Role::Menu})) scope = node;
  }
  auditor.check_reach(*scope, visit_tab_stops(harness));
  return auditor.take();
}

std::string to_string(std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) text += finding.message + '\n';
  return text;
}

}  // namespace zui::testing
