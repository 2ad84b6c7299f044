#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include <zui/testing/query.hpp>

#include "node_search.hpp"
#include "words.hpp"

namespace zui::testing {
namespace {

using detail::excerpt;
using Nodes = std::vector<const SemanticNode*>;

/// Among nodes that share a name, the first of these that occurs is the one meant.
enum class Rank : std::uint8_t { Control, Surface, Passive, Tooltip };

Rank rank(const SemanticNode* node) {
  switch (node->role) {
    case Role::Tooltip: return Rank::Tooltip;
    case Role::Section:
    case Role::Viewport:
    case Role::Canvas: return Rank::Surface;
    case Role::None:
    case Role::Window:
    case Role::Group:
    case Role::Panel:
    case Role::Toolbar:
    case Role::StatusBar:
    case Role::Dialog:
    case Role::Alert:
    case Role::Label:
    case Role::Heading:
    case Role::Image:
    case Role::MenuBar:
    case Role::Menu:
    case Role::TabList:
    case Role::ScrollArea: return Rank::Passive;
    default: return Rank::Control;
  }
}

void for_each_descendant(const SemanticNode& node, const auto& visit) {
  for (const SemanticNode& child : node.children) {
    visit(child);
    for_each_descendant(child, visit);
  }
}

/// `rests` are what the ancestors' names may have left of the path.
void match_path(const SemanticNode& node, std::vector<std::string_view>& rests, Nodes& found) {
  const std::size_t inherited = rests.size();
  if (std::ranges::find(rests, node.name) != rests.end()) found.push_back(&node);
  for (std::size_t index = 0; index < inherited && !node.name.empty(); ++index) {
    std::string_view rest = rests[index];
    if (!rest.starts_with(node.name) || !rest.substr(node.name.size()).starts_with('/')) continue;
    rest.remove_prefix(node.name.size() + 1);
    if (std::ranges::find(rests, rest) == rests.end()) rests.push_back(rest);
  }
  for (const SemanticNode& child : node.children) match_path(child, rests, found);
  rests.resize(inherited);
}

void keep_best(Nodes& nodes) {
  const Rank best = rank(*std::ranges::min_element(nodes, {}, rank));
  std::erase_if(nodes, [best](const SemanticNode* node) { return rank(node) != best; });
  if (best != Rank::Passive) return;
  // A container and the caption within it are one thing. Descendants follow in the tree's order.
  Nodes outermost;
  for (const SemanticNode* node : nodes) {
    if (outermost.empty() || ancestry(*outermost.back(), node->id).empty()) {
      outermost.push_back(node);
    }
  }
  nodes = std::move(outermost);
}

/// A panel's list often has the panel's name. The tab has no other, and the list has a path.
void prefer_tab(Nodes& nodes) {
  if (std::ranges::count(nodes, Role::Tab, &SemanticNode::role) == 0) return;
  std::erase_if(nodes, [](const SemanticNode* node) {
    return node->role == Role::List || node->role == Role::Tree || node->role == Role::Table;
  });
}

std::string rect_text(const Rect& rect) {
  using detail::spell;
  return '[' + spell(rect.x) + ", " + spell(rect.y) + ", " + spell(rect.width) + ", " +
         spell(rect.height) + ']';
}

std::string full_path(const SemanticNode& root, const SemanticNode& node) {
  std::string path;
  std::string_view last;
  for (const SemanticNode* step : ancestry(root, node.id)) {
    if (step->name.empty() || (step->name == last && step != &node)) continue;
    path += path.empty() ? step->name : '/' + step->name;
    last = step->name;
  }
  return path;
}

std::string list_candidates(const SemanticNode& root, const Nodes& nodes) {
  constexpr std::size_t listed = 20;
  std::string text;
  for (std::size_t index = 0; index < std::min(nodes.size(), listed); ++index) {
    const SemanticNode& node = *nodes[index];
    text += "\n  " + std::string(to_string(node.role)) + ' ' + excerpt(full_path(root, node));
    if (!node.value.empty()) text += " = " + excerpt(node.value);
    text += " at " + rect_text(node.rect);
  }
  if (nodes.size() > listed) text += "\n  and " + std::to_string(nodes.size() - listed) + " more";
  return text;
}

std::string hint_for(const SemanticNode& root, std::string_view path) {
  Nodes namesakes = Query(path).find_all(root);
  const std::string_view last_name = path.substr(path.rfind('/') + 1);
  if (namesakes.empty() && !last_name.empty()) namesakes = Query(last_name).find_all(root);
  if (!namesakes.empty()) return "; with that name there is:" + list_candidates(root, namesakes);

  std::vector<std::string> names;
  for_each_descendant(root, [&](const SemanticNode& node) {
    if (!node.name.empty()) names.push_back(node.name);
  });
  std::string text;
  for (const std::string& name : detail::nearest(last_name, names, 5)) {
    text += (text.empty() ? "; the nearest names are " : ", ") + excerpt(name);
  }
  return text;
}

bool descend(const SemanticNode& node, Id id, Nodes& chain) {
  chain.push_back(&node);
  if (node.id == id) return true;
  for (const SemanticNode& child : node.children) {
    if (descend(child, id, chain)) return true;
  }
  chain.pop_back();
  return false;
}

void dump(const SemanticNode& node, const DumpOptions& options, std::size_t depth,
          std::string& text) {
  text.append(2 * depth, ' ') += describe(node);
  if (options.rects) text += ' ' + rect_text(node.rect);
  text += '\n';
  for (const SemanticNode& child : node.children) dump(child, options, depth + 1, text);
}

}  // namespace

Query Query::with_value(std::string_view value) const {
  Query query = *this;
  query.value_ = value;
  return query;
}

Query Query::within(const SemanticNode& scope) const {
  Query query = *this;
  query.scope_ = scope.id;
  return query;
}

Query Query::nth(std::size_t index) const {
  Query query = *this;
  query.nth_ = index;
  return query;
}

bool Query::accepts(const SemanticNode& node) const {
  return (id_ == Id::None || node.id == id_) && (!role_ || node.role == *role_) &&
         (!value_ || has_value(node, *value_)) && (scope_ == Id::None || node.id != scope_);
}

Nodes Query::find_all(const SemanticNode& root) const {
  const Nodes scope = scope_ == Id::None ? Nodes{&root} : ancestry(root, scope_);
  Nodes found;
  if (scope.empty()) return found;
  if (path_) {
    std::vector<std::string_view> rests{*path_};
    match_path(*scope.back(), rests, found);
  } else {
    found.push_back(scope.back());
    for_each_descendant(*scope.back(), [&](const SemanticNode& node) { found.push_back(&node); });
  }
  std::erase_if(found, [this](const SemanticNode* node) { return !accepts(*node); });
  return found;
}

Result<const SemanticNode*> Query::find(const SemanticNode& root) const {
  Nodes found = find_all(root);
  if (found.empty()) {
    return fail("nothing matches " + describe() + (path_ ? hint_for(root, *path_) : ""));
  }
  if (path_) keep_best(found);
  if (path_ && !nth_) prefer_tab(found);
  if (nth_ ? *nth_ < found.size() : found.size() == 1) return found[nth_.value_or(0)];
  const std::string problem = nth_ ? " has no match " + std::to_string(*nth_) : " is ambiguous";
  return fail(describe() + problem + "; the candidates are:" + list_candidates(root, found));
}

std::string Query::describe() const {
  std::string text = role_ ? std::string(to_string(*role_)) : "";
  if (path_) text += (text.empty() ? "" : " ") + excerpt(*path_);
  if (text.empty()) text = id_ != Id::None ? "the node found earlier" : "a node";
  if (value_) text += " with the value " + excerpt(*value_);
  return text;
}

bool same_value(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const std::optional<double> number = os::read_number(a);
  if (!number || number != os::read_number(b)) return false;
  // A double cannot tell large integers apart.
  const auto digits = [](std::string_view text) {
    return text.substr(std::min(text.find_first_not_of("+-0"), text.size()));
  };
  const auto whole = [&](std::string_view text) {
    return digits(text).find_first_not_of("0123456789") == std::string_view::npos;
  };
  return !whole(a) || !whole(b) || digits(a) == digits(b);
}

bool has_value(const SemanticNode& node, std::string_view value) {
  if (same_value(node.value, value)) return true;
  if (node.role != Role::NumberField && node.role != Role::Slider) return false;
  const auto split = [](std::string_view text) {
    const bool hex = text.starts_with("0x");
    std::size_t digits =
        text.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "+-.0123456789e", hex ? 2 : 0);
    digits = std::min(digits, text.size());
    // That is the start of a unit, and no exponent.
    if (!hex && text.substr(0, digits).ends_with('e')) --digits;
    std::string number(text.substr(0, digits));
    if (std::uint64_t bits = 0;
        hex && std::from_chars(text.data() + 2, text.data() + digits, bits, 16).ec == std::errc()) {
      number = std::to_string(bits);
    }
    return std::pair{number,
                     text.substr(std::min(text.find_first_not_of(' ', digits), text.size()))};
  };
  const auto [shown, shown_unit] = split(node.value);
  const auto [wanted, wanted_unit] = split(value);
  return !shown.empty() && same_value(shown, wanted) &&
         (wanted_unit.empty() || wanted_unit == shown_unit);
}

Nodes ancestry(const SemanticNode& root, Id id) {
  Nodes chain;
  descend(root, id, chain);
  return chain;
}

const SemanticNode* scroller_around(const SemanticNode& root, const SemanticNode& node) {
  constexpr std::array roles{Role::ScrollArea, Role::List, Role::Tree,
                             Role::Table,      Role::Menu, Role::Dialog};
  const SemanticNode* innermost = nullptr;
  for (const SemanticNode* outer : ancestry(root, node.id)) {
    const bool scrolls = std::ranges::find(roles, outer->role) != roles.end();
    if (scrolls && outer != &node && !outer->visible.empty()) innermost = outer;
  }
  return innermost;
}

std::string describe(const SemanticNode& node) {
  std::string text(to_string(node.role));
  if (!node.name.empty()) text += ' ' + excerpt(node.name);
  if (!node.value.empty()) text += " = " + excerpt(node.value);
  if (node.checked.value_or(false)) text += " checked";
  if (node.selected.value_or(false)) text += " selected";
  if (node.expanded) text += *node.expanded ? " expanded" : " collapsed";
  if (node.disabled) text += " disabled";
  if (node.focused) text += " focused";
  return text;
}

std::string dump_tree(const SemanticNode& root, const DumpOptions& options) {
  std::string text;
  dump(root, options, 0, text);
  return text;
}

}  // namespace zui::testing
