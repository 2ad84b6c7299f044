#include "inspector/panel.hpp"

#include <algorithm>
#include <cmath>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "inspector/format.hpp"

namespace zui::detail {
namespace {

constexpr Vec2 largest_panel{400, 860};
constexpr float margin = 8;
constexpr Insets page_padding{12, 8, 12, 12};
constexpr Icon pick_icon{0xE1B3};
constexpr Icon swap_icon{0xE8D4};

float in_brief(float length) { return length < 1 ? length : std::round(length); }

void draw_shadow(Painter& painter) {
  const Rect rect = painter.rect();
  painter.shadow({rect.x, rect.y + 4, rect.width, rect.height}, painter.theme().shadow,
                 painter.theme().panel_radius, 16);
}

void draw_title_bar(Painter& painter) {
  const float radius = painter.theme().panel_radius - 1;
  painter.fill(painter.rect(), painter.theme().tab_strip, {radius, radius, 0, 0});
}

}  // namespace

Panel::Panel(const Core& program, const FrameLog& log)
    : program_(program), log_(log), model_(program.shown) {}

void Panel::begin_frame() {
  const Tree& tree = program_.shown;
  model_.update();
  find_zero_area(tree, zero_area_);
  if (model_.selected != Id::None) return;
  const Node* first = start_ ? box_at(*start_) : nullptr;
  select((first != nullptr ? *first : tree.nodes.front()).id);
  expanded_.set(tree_key(tree.nodes.front().id), true);
}

// Someone who points at a button means the button, and not the box that holds its icon.
const Node* Panel::box_at(Vec2d position) const {
  const Node* node = hit_test(program_.shown, position);
  while (node != nullptr && node->role == Role::None && is_widget_part(*node)) {
    node = node->parent();
  }
  return node;
}

void Panel::select(Id id) {
  model_.selected = id;
  reveal_ = tree_key(id);
  page_ = Page::Boxes;
}

void Panel::step_back() { has_keyboard = std::exchange(picking_, false); }

Id Panel::pick(Ui& ui) {
  return box(ui, {.width = grow(), .height = grow()}, [&] {
    const Response response = interact(ui, {.cursor = Cursor::Crosshair});
    const Id id =
        response.hovered ? program_.shown.ref(box_at(pointer_input(ui).position)).id : Id::None;
    if (response.clicked) {
      picking_ = false;
      if (id != Id::None) select(id);
    }
    return id;
  });
}

void Panel::show(Ui& ui) {
  const Tree& tree = program_.shown;
  if (!has_keyboard) picking_ = false;
  const Id pointed = picking_ ? pick(ui) : Id::None;
  const Node* shown = tree.find(pointed != Id::None ? pointed : previewed_);
  if (shown == nullptr && page_ == Page::Boxes) shown = tree.find(model_.selected);
  if (shown != nullptr && (shown->parent() != nullptr || pointed != Id::None)) {
    highlight(ui, tree, *shown);
  }

  const Vec2 window = ui.window_size();
  const Vec2 size{std::clamp(window.x - 2 * margin, 0.0F, largest_panel.x),
                  std::clamp(window.y - 2 * margin, 0.0F, largest_panel.y)};
  offset_ = {std::clamp(offset_.x, std::min(0.0F, size.x + 2 * margin - window.x), 0.0F),
             std::clamp(offset_.y, 0.0F, std::max(0.0F, window.y - size.y - 2 * margin))};
  if (!tree_height_) tree_height_ = std::round(size.y * 0.3F);
  links_ = {};
  box(ui, {.width = size.x, .height = size.y}, [&] {
    set_floating(ui,
                 {.anchor = {1, 0}, .pivot = {1, 0}, .offset = offset_ + Vec2{-margin, margin}});
    paint(ui, [](Painter& painter) { draw_shadow(painter); });
    content(ui, size.x);
  });

  if (links_.clicked != Id::None) select(links_.clicked);
  if (std::exchange(previewed_, links_.hovered) != links_.hovered) ui.request_pass();
  if (!has_keyboard && focused_id(ui) != Id::None) set_focus(ui, Id::None);
}

void Panel::content(Ui& ui, float width) {
  const Theme& theme = ui.theme();
  const Color edge = has_keyboard ? theme.focus_ring : mix(theme.line, theme.muted_text, 0.2F);
  column(ui,
         {.width = grow(),
          .height = grow(),
          .padding = 1,
          .look = {theme.panel, edge, theme.panel_radius},
          .clip = true},
         [&] {
           semantics(ui, {.role = Role::Panel, .name = "UI inspector"});
           title_bar(ui, width);
           page_switch(ui);
           separator(ui);
           if (page_ == Page::Boxes) {
             boxes_page(ui);
           } else {
             scroll_area(ui, "Page", {.key = page_, .padding = page_padding}, [&] {
               if (page_ == Page::Frame) return frame_page(ui, program_, log_);
               problems_page(ui, program_, zero_area_, links_);
             });
           }
           footer(ui);
         });
}

void Panel::title_bar(Ui& ui, float width) {
  row(ui, {.width = grow(), .height = ui.theme().row_height + 12, .gap = 4, .padding = {6, 0}},
      [&] {
        const Response response = interact(ui, {.cursor = Cursor::Move});
        const PointerInput pointer = pointer_input(ui);
        if (response.pressed) offset_at_press_ = offset_;
        if (response.held || response.released) {
          offset_ = offset_at_press_ + (pointer.position - pointer.press_position).as<float>();
        }
        if (response.interrupted) offset_ = offset_at_press_;
        paint(ui, [](Painter& painter) { draw_title_bar(painter); });

        if (icon_button(ui, pick_icon, "Pick a box", {.checked = picking_})) picking_ = !picking_;
        box(ui, {.width = grow(), .padding = {2, 0}}, [&] {
          set_text(ui, picking_ ? "Click a box, or press Esc" : "UI inspector",
                   {.font = FontId::Semibold});
        });
        if (icon_button(ui, swap_icon, "Move to the other side")) {
          const float travel = ui.window_size().x - width - 2 * margin;
          offset_.x = offset_.x < -travel / 2 ? 0 : -travel;
        }
        if (icon_button(ui, Icon::Close, "Close the inspector")) closed_ = true;
      });
}

void Panel::page_switch(Ui& ui) {
  const std::size_t count = program_.past_diagnostics.size() + zero_area_.size();
  const std::string problems = count == 0 ? "Problems" : "Problems (" + std::to_string(count) + ')';
  box(ui, {.width = grow(), .padding = {11, 8}}, [&] {
    segmented(ui, "Pages", page_, {"Boxes", "Frame", problems},
              {.width = grow(), .label = LabelPlace::Hidden});
  });
}

void Panel::box_tree(Ui& ui) {
  const auto row_end = [&](const TreeRow& row) {
    const Node& node = *program_.shown.find(box_id(row.node));
    if (contains_pointer(ui)) links_.hovered = node.id;
    const Theme& theme = ui.theme();
    const Color usual = node.id == model_.selected ? theme.text : theme.muted_text;
    const std::string size = format_extent({in_brief(node.rect.width), in_brief(node.rect.height)});
    const TextStyle style{node.rect.empty() ? theme.warning : usual, 12};
    box(ui, {.width = measure_text(ui, size, style).x + 12, .padding = {8, 0, 0, 0}},
        [&] { set_text(ui, size, style); });
  };
  const std::optional<TreeKey> reveal = std::exchange(reveal_, std::nullopt);
  const TreeResponse response =
      tree(ui, "Box tree", model_, expanded_, {.reveal = reveal, .indent = 8}, row_end);
  if (!response.nodes.empty()) model_.selected = box_id(response.nodes.back());
  if (has_keyboard && (reveal || focused_id(ui) == Id::None)) set_focus(ui, response.id);
}

void Panel::boxes_page(Ui& ui) {
  const auto details = [&] {
    separator(ui);
    scroll_area(ui, "Details", {.padding = page_padding}, [&] {
      if (const Node* node = program_.shown.find(model_.selected)) {
        return box_details(ui, program_.shown, *node, links_);
      }
      heading(ui, "The box is gone");
      label(ui, "The UI function no longer declares it.", {.color = ui.theme().muted_text});
    });
  };
  split(
      ui, "Height of the tree", *tree_height_,
      {.flow = Flow::Column, .min_first = 48, .min_second = 96}, [&] { box_tree(ui); }, details);
}

void Panel::footer(Ui& ui) {
  const Tree& tree = program_.shown;
  separator(ui);
  column(ui, {.width = grow(), .padding = {12, 6}}, [&] {
    box_link_row(ui, "Focus", tree, tree.find(program_.router.focus()), links_);
    box_link_row(ui, "Capture", tree, tree.find(program_.router.capture_owner()), links_);
  });
}

}  // namespace zui::detail
