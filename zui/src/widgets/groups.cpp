#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/groups.hpp>

#include "frame/widget_support.hpp"
#include "widgets/field_parts.hpp"

namespace zui {
namespace {

constexpr float least_label = 32;
constexpr float least_field = 64;
constexpr float key_step = 8;

struct Divider {
  /// The width that the user chose.
  std::optional<float> chosen{};
  std::optional<float> chosen_before{};
  float width_before = 0;
  Id id = Id::None;
};

// It runs before the rows are declared, so that they keep up with the pointer.
void follow_drag(Ui& ui, Divider& state) {
  const PointerInput pointer = detail::pointer_input_of(ui, state.id);
  if (pointer.path.empty() || pointer.button != PointerButton::Left) return;
  state.chosen =
      state.width_before + static_cast<float>(pointer.position.x - pointer.press_position.x);
}

void divider(Ui& ui, Divider& state, float width) {
  box(ui, {.key = "divider", .width = ui.theme().gutter + 4, .height = grow()}, [&] {
    set_floating(ui, {.offset = {width - 4, 0}});
    const Response response = interact(ui, {.focusable = true, .cursor = Cursor::ResizeX});
    if (response.pressed) state = {state.chosen, state.chosen, width, response.id};
    if (response.interrupted) state.chosen = state.chosen_before;
    if (take_key(ui, "left")) state.chosen = width - key_step;
    if (take_key(ui, "right")) state.chosen = width + key_step;
    if (response.double_clicked || (response.clicked && !response.released)) state.chosen.reset();
    semantics(ui, {.role = Role::Splitter, .name = "Label width"});
    if (!response.hovered && !response.held) return;
    paint(ui, [](Painter& painter) {
      const Rect& rect = painter.rect();
      painter.fill({rect.center().x - 1, rect.y, 2, rect.height}, painter.theme().focus_ring, 1);
    });
  });
}

/// Gives labels the width of a grid's column for as long as it lives.
class UsingLabelColumn {
 public:
  UsingLabelColumn(Ui& ui, detail::LabelColumn& labels)
      : used_(detail::core(ui).label_column), outer_(std::exchange(used_, &labels)) {}
  UsingLabelColumn(const UsingLabelColumn&) = delete;
  UsingLabelColumn& operator=(const UsingLabelColumn&) = delete;
  ~UsingLabelColumn() { used_ = outer_; }

 private:
  detail::LabelColumn*& used_;
  detail::LabelColumn* outer_;
};

float column_width(const Divider& state, float longest, float grid_width) {
  const float wanted = state.chosen.value_or(std::min(std::ceil(longest) + 8, grid_width / 2));
  return std::max(least_label, std::min(wanted, grid_width - least_field));
}

}  // namespace

void toolbar(Ui& ui, std::string_view name, const ToolbarOptions& options, FunctionRef<void()> body,
             CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::Toolbar, .name = name});
    state<detail::WithinToolbar>(ui);
    focus_group(ui);
    const auto on = [&](Key key, FocusStep step) {
      if (command(ui, {.shortcut = key, .scope = CommandScope::Focus, .repeats = true})) {
        move_focus(ui, step);
      }
    };
    const bool upright = options.flow == Flow::Column;
    on(upright ? Key::Down : Key::Right, FocusStep::Next);
    on(upright ? Key::Up : Key::Left, FocusStep::Previous);
    on(Key::Home, FocusStep::First);
    on(Key::End, FocusStep::Last);
    body();
  };
  box(ui,
      {.key = options.key,
       .width = options.width,
       .height = options.height,
       .flow = options.flow,
       .gap = ui.theme().gutter,
       .padding = options.padding,
       .disabled = options.disabled},
      content, site);
}

void property_grid(Ui& ui, std::string_view name, const PropertyGridOptions& options,
                   FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::Group, .name = name});
    auto& labels = state<detail::LabelColumn>(ui);
    auto& edge = state<Divider>(ui);
    // A grid that fits its content has no width of its own to take a half of.
    const float room =
        options.width.rule == Size::Rule::Fit ? ui.window_size().x : measured(ui).rect.width;
    follow_drag(ui, edge);
    labels.width = column_width(edge, labels.longest, room);
    {
      const UsingLabelColumn use(ui, labels);
      body();
    }
    divider(ui, edge, labels.width);
    if (column_width(edge, labels.longest, room) != labels.width) detail::request_refresh(ui, site);
  };
  column(ui,
         {.key = options.key,
          .width = options.width,
          .gap = ui.theme().gutter,
          .disabled = options.disabled},
         content, site);
}

}  // namespace zui
