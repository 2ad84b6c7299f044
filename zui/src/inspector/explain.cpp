#include "inspector/explain.hpp"

#include <cmath>

#include "inspector/format.hpp"
#include "layout/sizing.hpp"

namespace zui::detail {
namespace {

constexpr float negligible = 5e-3F;

bool about(float a, float b) { return std::abs(a - b) < negligible; }

/// One sentence or two, and the box around that is to blame, if they only pass the question on.
struct Step {
  std::string text{};
  const Node* blame = nullptr;
};

/// Retraces the sizing rules along one axis.
class Explainer {
 public:
  Explainer(const Tree& tree, Side side) : tree_(tree), across_(side == Side::Width) {}

  Step explain(const Node& node) const {
    if (node.parent() == nullptr) return {"It is the window."};
    if (node.has(Flag::Hidden)) return {"It is a hidden_box(), which takes no room."};
    const Size& size = rule(node);
    const bool fixed = size.rule == Size::Rule::Fixed;
    if (fixed && length(node) == size.value) {
      return {"Its " + noun() + " is fixed at " + format_number(size.value) + '.'};
    }
    if (size.min > 0 && about(length(node), size.min)) {
      return {"at_least(" + format_number(size.min) + ") keeps it from being any smaller."};
    }
    if (about(length(node), std::max(0.0F, size.max))) {
      return {"at_most(" + format_number(size.max) + ") keeps it from being any larger."};
    }
    if (fixed && !(size.value >= 0)) {
      return {"Its " + noun() + " is given as " + format_number(size.value) +
              ", which counts as 0."};
    }
    if (size.rule == Size::Rule::Fit) return fitted(node);
    if (fixed) return {"It floats, and is cut down to the box that it must stay inside."};
    return shared(node);
  }

 private:
  std::string noun() const { return across_ ? "width" : "height"; }
  std::string adjective() const { return across_ ? " wide" : " high"; }
  const Size& rule(const Node& n) const { return across_ ? n.width : n.height; }
  float length(const Node& n) const { return across_ ? n.rect.width : n.rect.height; }
  float content(const Node& n) const { return across_ ? n.content.x : n.content.y; }
  float padding(const Node& n) const {
    return across_ ? n.padding.left + n.padding.right : n.padding.top + n.padding.bottom;
  }
  float inner(const Node& n) const { return std::max(0.0F, length(n) - padding(n)); }
  bool has_no_spare(const Node& n) const {
    return rule(n).rule == Size::Rule::Fit && about(length(n), content(n));
  }
  bool in_sequence(const Node& parent) const {
    return parent.flow == (across_ ? Flow::Row : Flow::Column);
  }

  Step fitted(const Node& node) const {
    if (content(node) < negligible) return {"It fits its content, and " + why_empty(node)};
    if (length(node) > content(node) - negligible) {
      const bool text = node.has(Flag::Text) && node.span == 1;
      return {std::string("It fits its ") + (text ? "text" : "content") +
              (padding(node) > 0 ? " and " + format_number(padding(node)) + " of padding." : ".")};
    }
    const std::string wants = "Its content asks for " + format_number(content(node)) + ", but ";
    if (node.has(Flag::Floats)) return {wants + "it floats, and must stay inside a smaller box."};
    const Node& parent = *node.parent();
    if (inner(parent) < negligible) return without_room(wants, parent);
    return {wants + "it gives way: " + crowding(node, parent)};
  }

  std::string why_empty(const Node& node) const {
    const std::string remedy = " Give it a " + noun() + ", or grow().";
    bool flows = false;
    bool shares = false;
    for_each_child(node, [&](const Node& child) {
      if (child.has(Flag::Floats)) return;
      flows = true;
      shares |= rule(child).rule == Size::Rule::Grow || rule(child).rule == Size::Rule::Percent;
    });
    if (shares) {
      return "the boxes in it ask for no room: grow() and percent() only share out what it has." +
             remedy;
    }
    if (flows) return "every box in it is 0" + adjective() + '.';
    if (node.span > 1) return "the boxes in it all float, so they take no room." + remedy;
    if (node.has(Flag::Text)) return "its text is empty.";
    if (node.has(Flag::Paints)) return "painting takes no room." + remedy;
    return "it has none." + remedy;
  }

  Step shared(const Node& node) const {
    const Size& size = rule(node);
    const bool grows = size.rule == Size::Rule::Grow;
    const Node& parent = *node.parent();
    const std::string share =
        grows ? "It fills " : "It takes " + format_number(size.value) + "% of ";
    if (node.has(Flag::Floats)) {
      const bool on_window = tree_.bytes.read<Floating>(node.floating).on_window;
      const Node& base = on_window ? tree_.root_of(node) : parent;
      return {share + (on_window ? "the window" : "the parent") +
                  " that it floats over, which is " + format_number(length(base)) + adjective() +
                  '.',
              length(base) < negligible ? &base : nullptr};
    }
    if (!(size.value > 0) && (!grows || in_sequence(parent))) {
      return {format_size({size.rule, size.value}) + " asks for nothing."};
    }
    if (inner(parent) < negligible) return without_room(share + "the parent, but ", parent);
    const bool scrolled = parent.has(across_ ? Flag::ScrollsX : Flag::ScrollsY);
    if (grows && scrolled && about(length(node), content(node))) {
      return {"It keeps the " + noun() + " of its content, since the parent scrolls."};
    }
    if (grows && in_sequence(parent)) return {grown(node, parent)};
    if (parent.flow == Flow::Grid && across_) {
      return {share + "a cell: the grid shares " + format_number(inner(parent)) + " among " +
              std::to_string(parent.columns) + " columns and their gaps."};
    }
    if (!across_ && (parent.flow == Flow::Grid || parent.flow == Flow::Wrap)) {
      return {share + "its line, which is as high as the highest content in it."};
    }
    return {share + "the parent, which is " + format_number(inner(parent)) + adjective() +
            (padding(parent) > 0 ? " inside its padding" : "") +
            (in_sequence(parent) && parent.gap > 0 ? ", less the gaps." : ".")};
  }

  std::string grown(const Node& node, const Node& parent) const {
    if (length(node) >= negligible) {
      return "It grows into the room that is left: " + crowding(node, parent);
    }
    const std::string none = "It grows into the room that is left, and there is none: ";
    return none + (has_no_spare(parent) ? fitting_parent() : crowding(node, parent));
  }

  std::string fitting_parent() const {
    return "the parent fits its content, so it has no room to spare. Give the parent a " + noun() +
           ", or grow().";
  }

  Step without_room(const std::string& start, const Node& parent) const {
    if (has_no_spare(parent)) return {start + fitting_parent()};
    if (length(parent) < negligible)
      return {start + "the parent is 0" + adjective() + '.', &parent};
    return {start + "the parent's padding takes all of its " + format_number(length(parent)) + '.'};
  }

  /// What else takes up the parent.
  std::string crowding(const Node& node, const Node& parent) const {
    const std::string room = "the parent has " + format_number(inner(parent));
    int others = 0;
    float taken = 0;
    for_each_child(parent, [&](const Node& child) {
      if (&child == &node || child.has(Flag::Floats) || !in_sequence(parent)) return;
      ++others;
      taken += length(child) + parent.gap;
    });
    if (others == 0)
      return room + (parent.flow == Flow::Grid ? " for all its columns." : " inside.");
    const std::string who = others == 1 ? "1 other box" : std::to_string(others) + " other boxes";
    const char* const take = others == 1 ? " takes " : " take ";
    return room + ", and " + who + take + format_number(taken) +
           (parent.gap > 0 ? " with the gaps." : ".");
  }

  const Tree& tree_;
  bool across_;
};

}  // namespace

Explanation explain_length(const Node& node, Side side, const Tree& tree) {
  const Explainer explainer(tree, side);
  Step step = explainer.explain(node);
  Explanation explanation{step.text};
  while (step.blame != nullptr) {
    explanation.origin = step.blame;
    step = explainer.explain(*step.blame);
    explanation.origin_text = step.text;
  }
  return explanation;
}

std::string explain_absence(const Node& node, const Tree& tree) {
  const Rect rect = node.rect_at();
  if (rect.empty() || !rect.intersect(clip_around(tree, node)).empty()) return {};
  Rect left = rect;
  for (const Node* at = node.parent_in_layer(); at != nullptr; at = at->parent_in_layer()) {
    if (at->has(Flag::Clip)) left = left.intersect(at->rect_at());
    if (!left.empty()) continue;
    const bool scrolls = at->has(Flag::ScrollsX | Flag::ScrollsY) && !at->rect.empty();
    return (scrolls ? "It is scrolled out of " : "It is clipped away by ") + title_of(tree, *at) +
           " at " + format_site(caller_of(*at).site) + '.';
  }
  return "It lies outside the window.";
}

}  // namespace zui::detail
