#include <array>
#include <charconv>

#include <zui/ui/widgets/basic.hpp>

#include "inspector/explain.hpp"
#include "inspector/format.hpp"
#include "inspector/pages.hpp"
#include "tree/semantic_tree.hpp"

namespace zui::detail {
namespace {

std::string format_id(Id id) {
  std::array<char, 16> digits{};
  char* const end = digits.data() + digits.size();
  const std::string hex(digits.data(),
                        std::to_chars(digits.data(), end, static_cast<std::uint64_t>(id), 16).ptr);
  return std::string(digits.size() - hex.size(), '0') + hex;
}

/// The words whose condition holds, with commas between them.
std::string listed(std::initializer_list<std::pair<bool, std::string_view>> words) {
  std::string list;
  for (const auto& [holds, word] : words) {
    if (holds) list.append(list.empty() ? "" : ", ").append(word);
  }
  return list;
}

void title_row(Ui& ui, const Tree& tree, const Node& node) {
  row(ui, {.width = grow(), .height = ui.theme().row_height, .gap = 8}, [&] {
    const std::string title = title_of(tree, node);
    box(ui, {.width = grow()}, [&] {
      set_text(ui, title, {.font = FontId::Semibold});
      semantics(ui, {.role = Role::Heading, .name = "Selected", .value = title});
    });
    if (node.parent() == nullptr) return;
    const CallSite site = caller_of(node).site;
    const std::string place = format_site(site);
    box(ui, {}, [&] {
      set_text(ui, place, {ui.theme().muted_text, 12, FontId::Mono, Overflow::EllipsisMiddle});
      semantics(ui, {.role = Role::Label, .name = "Call site", .value = place});
    });
    if (icon_button(ui, Icon::Copy, "Copy the call site's path")) {
      ui.set_clipboard(file_and_line(site));
    }
  });
}

void why_length(Ui& ui, const Tree& tree, const Node& node, Side side, BoxLinks& links) {
  const bool across = side == Side::Width;
  const std::string length = format_number(across ? node.rect.width : node.rect.height);
  const Explanation why = explain_length(node, side, tree);
  message_card(ui, across ? "Why this width" : "Why this height",
               length + (across ? " wide" : " high"), why.text,
               length == "0" ? ui.theme().warning : Color{});
  if (why.origin == nullptr) return;
  box_link_row(ui, "It begins at", tree, why.origin, links);
  message_card(ui, "Why there", {}, why.origin_text);
}

void why_card(Ui& ui, const Tree& tree, const Node& node, BoxLinks& links) {
  const Color warning = ui.theme().warning;
  const std::string absence = explain_absence(node, tree);
  card(ui, node.rect.empty() || !absence.empty() ? warning : Color{}, [&] {
    if (!absence.empty()) message_card(ui, "Why out of sight", "Out of sight", absence, warning);
    why_length(ui, tree, node, Side::Width, links);
    why_length(ui, tree, node, Side::Height, links);
  });
}

void layout_rows(Ui& ui, const Node& node) {
  const Rect rect = node.rect_at();
  const auto [left, top, right, bottom] = node.padding;
  std::string padding = format_number(left);
  if (node.padding != Insets(left)) padding += ", " + format_number(top);
  if (node.padding != Insets(left, top)) {
    padding += ", " + format_number(right) + ", " + format_number(bottom);
  }
  caption(ui, "Layout");
  info_row(
      ui, "Rectangle",
      format_extent(rect.size()) + " at " + format_number(rect.x) + ", " + format_number(rect.y));
  info_row(ui, "Width", format_size(node.width), FontId::Mono);
  info_row(ui, "Height", format_size(node.height), FontId::Mono);
  info_row(ui, "Padding", padding);
  info_row(ui, "Content", format_extent(node.content));
  info_row(ui, "Flow",
           listed({{true, format_flow(node.flow)},
                   {node.gap != 0, "gap " + format_number(node.gap)},
                   {node.has(Flag::Floats), "floating"},
                   {node.has(Flag::ScrollsX | Flag::ScrollsY), "scrolls"},
                   {node.has(Flag::Clip), "clips"},
                   {node.zoom != 1, "zoom " + format_number(node.zoom)},
                   {node.has(Flag::Region), "retained"},
                   {node.has(Flag::Replayed), "replayed"}}));
  info_row(ui, "ID", format_id(node.id), FontId::Mono);
  if (&caller_of(node) != &node) info_row(ui, "Widget code", format_site(node.site), FontId::Mono);
}

void semantic_rows(Ui& ui, const Tree& tree, const Node& node) {
  caption(ui, "Semantics");
  info_row(ui, "Role", to_string(node.role));
  if (node.role != Role::None) info_row(ui, "Name", format_text(tree.bytes.view(node.name)));
  if (node.value.size != 0) info_row(ui, "Value", format_text(shown_value(tree, node)));
  const std::string states = listed({{node.has(Flag::Disabled), "disabled"},
                                     {node.checked == true, "checked"},
                                     {node.checked == false, "unchecked"},
                                     {node.selected == true, "selected"},
                                     {node.expanded == true, "expanded"},
                                     {node.expanded == false, "collapsed"}});
  if (!states.empty()) info_row(ui, "State", states);
  const std::string input = listed({{node.has(Flag::Interactive), "pointer"},
                                    {node.has(Flag::Wheel), "wheel"},
                                    {node.has(Flag::Focusable), "focus"},
                                    {node.has(Flag::TabStop), "Tab"},
                                    {node.has(Flag::TextInput), "typing"}});
  info_row(ui, "Takes", input.empty() ? "no input" : input);
}

}  // namespace

void box_details(Ui& ui, const Tree& tree, const Node& node, BoxLinks& links) {
  title_row(ui, tree, node);
  why_card(ui, tree, node, links);
  layout_rows(ui, node);
  semantic_rows(ui, tree, node);
}

}  // namespace zui::detail
