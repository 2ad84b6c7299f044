#include <algorithm>
#include <bit>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>

#include "editing/number_edit.hpp"
#include "editing/number_text.hpp"
#include "frame/describe.hpp"
#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/fills.hpp"

namespace zui::detail {
namespace {

constexpr std::string_view mixed_text = "\u2014";
constexpr float letter_size = 11;

void error_bubble(Ui& ui, std::string_view message) {
  const Theme& theme = ui.theme();
  box(ui,
      {.width = fit().at_most(280),
       .padding = {8, 5},
       .look = {theme.popup, theme.error, theme.control_radius}},
      [&] {
        set_floating(
            ui, {.layer = Layer::Tooltip, .anchor = {0, 1}, .offset = {0, 4}, .passthrough = true});
        set_text(ui, message, {.overflow = Overflow::Wrap});
        detail::describe(ui, {.role = Role::Alert, .name = message});
      });
}

void draw_bar(Painter& painter, double part) {
  if (!(part > 0)) return;
  const Theme& theme = painter.theme();
  const Rect rect = painter.rect().inset(theme.field_border.a != 0 ? 1 : 0);
  painter.clip({rect.x, rect.y, rect.width * static_cast<float>(part), rect.height},
               [&] { painter.fill(rect, theme.active_row, theme.control_radius); });
}

/// NumberRules::part_of(), without the rules for a usual range of real numbers.
double linear_part(NumberValue value, NumberValue min, NumberValue max, NumberKind kind) {
  const double low = std::isfinite(min) ? double{min} : 0;
  const double high = std::isfinite(max) ? double{max} : 1;
  if (kind.integer || !(low < high) || std::max(-low, high) > 1e30) {
    const NumberOptions range{.min = min, .max = max};
    return NumberRules(range, kind).part_of(exact(value));
  }
  return value > low ? std::min(1.0, (value - low) / (high - low)) : 0;
}

[[gnu::noinline]] void paint_bar(Ui& ui, NumberValue value, const NumberOptions& options,
                                 NumberKind kind) {
  if (options.mixed) return;
  if (options.logarithmic) {
    return paint(
        ui, [](Painter& painter, double part) { draw_bar(painter, part); },
        NumberRules(options, kind).part_of(exact(value)));
  }
  // The sum is left for the painter, which most sliders in a long list never reach.
  inlined::paint(
      ui,
      [](Painter& painter, NumberValue shown, NumberValue min, NumberValue max, NumberKind type) {
        draw_bar(painter, linear_part(shown, min, max, type));
      },
      value, options.min, options.max, kind);
}

TextStyle inside_style(Ui& ui, const NumberOptions& options) {
  const bool colored = options.label_color != Color{};
  return {.color = colored ? options.label_color : ui.theme().muted_text,
          .size = colored ? letter_size : 0,
          .font = colored ? FontId::Semibold : FontId::Regular};
}

[[gnu::noinline]] void inside_label(Ui& ui, std::string_view name, const NumberOptions& options) {
  const inlined::OpenBox open(ui, {}, CallSite::current());
  inlined::set_text(ui, name, inside_style(ui, options));
}

/// Shows a name such as "X", which is too narrow ever to shrink, in the field's padding. Returns
/// false for any other.
bool letter_in_padding(Ui& ui, std::string_view name, const NumberOptions& options) {
  if (name.size() > 2) return false;
  const TextStyle style = inside_style(ui, options);
  const SizedFont font = sized_font(ui.theme(), style.font, style.size, ui.scale());
  const float width = core(ui).text.shape(name, font).width / ui.scale();
  if (width > min_text_width) return false;
  inlined::assign_text(ui, inlined::store(ui, name), style);
  Node& field = core(ui).current();
  field.set(Flag::Caption);
  field.padding.left += width + field.gap;
  return true;
}

/// For a field whose text may decide some box's width. That goes by the whole text: a shortened one
/// would narrow the box, and so shorten the text again.
[[gnu::noinline]] void show_measured(Ui& ui, Span stored, const Size& width) {
  offer_texts(core(ui).tree.bytes, stored, [&](std::string_view whole) {
    if (width.rule == Size::Rule::Fit) {
      set_text(ui, whole);
    } else {
      core(ui).current().set(Flag::Number);
      core(ui).current().content = measure_text(ui, whole);
      inlined::assign_text(ui, stored, {});
    }
    return true;
  });
}

/// Makes the number the current box's text, and returns the field's value for its semantics.
[[gnu::always_inline]] inline Span show_value(Ui& ui, NumberValue value,
                                              const NumberOptions& options, NumberKind kind) {
  if (options.mixed) [[unlikely]] {
    set_text(ui, mixed_text);
    return inlined::store(ui, "mixed");
  }
  Arena& bytes = core(ui).tree.bytes;
  const auto format = std::bit_cast<std::uint64_t>(format_of(options, kind));
#if UINTPTR_MAX == UINT64_MAX
  Span stored{
      bytes.add_members<StoredNumber>(double{value}, value.rest(), format, &NumberText::offer),
      sizeof(StoredNumber)};
#else  // With a shorter pointer, the struct has padding.
  Span stored{bytes.add_value(StoredNumber{value, value.rest(), format, &NumberText::offer}),
              sizeof(StoredNumber)};
#endif
  if (!options.suffix.empty() || options.unit != Unit::None)
    stored.size += bytes.add(unit_of(options)).size;
  if (Node& node = core(ui).current(); node.has(Flag::WidthMatters)) [[unlikely]] {
    show_measured(ui, stored, options.width);
  } else {
    node.set(Flag::Number);
    inlined::set_unmeasured_text(ui, stored, {});
  }
  return stored;
}

[[gnu::noinline]] Span show_label_and_value(Ui& ui, std::string_view name, NumberValue value,
                                            const NumberOptions& options, NumberKind kind) {
  if (!letter_in_padding(ui, name, options)) inside_label(ui, name, options);
  const inlined::OpenBox open(inlined::OpenBox::OwnKey(), ui,
                              {.key = line_key, .width = grow(), .align_x = Align::End},
                              CallSite::current());
  return show_value(ui, value, options, kind);
}

Role role_of(NumberKind kind) { return kind.slider ? Role::Slider : Role::NumberField; }

/// The content of a field that is not being typed in.
[[gnu::always_inline]] inline void show_number(Ui& ui, std::string_view name, NumberValue value,
                                               const NumberOptions& options, NumberKind kind) {
  if (kind.slider) paint_bar(ui, value, options, kind);
  const Span shown = options.label == LabelPlace::Inside
                         ? show_label_and_value(ui, name, value, options, kind)
                         : show_value(ui, value, options, kind);
  inlined::describe(ui, role_of(kind), inlined::store(ui, name), shown);
  core(ui).current().set(Flag::NumberValue, !options.mixed);
}

[[gnu::noinline]] void describe_range(Ui& ui, NumberValue value, const NumberOptions& options,
                                      NumberKind kind, NumberEdit* edit) {
  const NumberRules rules(options, kind);
  SemanticDetails details{.range = {{rules.written(exact(value)).high, rules.min.high,
                                     rules.max.high, rules.step_at(exact(value)).high}}};
  if (edit != nullptr && edit->typing()) {
    details.selection = edit->editor().input.described_selection(edit->text());
  }
  semantic_details(ui, details);
}

Interaction interaction_for(NumberKind kind, bool typing) {
  const Cursor at_rest = kind.slider ? Cursor::Arrow : Cursor::ResizeX;
  return {.focusable = true,
          .keys_click = false,
          .focus_ring = !typing,
          .text_input = typing,
          .cursor = typing ? Cursor::Text : at_rest};
}

std::string_view bytes_of(const NumberValue& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

/// The body of a field that has been pressed or focused.
[[gnu::noinline]] void edit_and_show(Ui& ui, Response& response, std::string_view name,
                                     NumberValue& value, const NumberOptions& options,
                                     NumberKind kind) {
  auto& edit = state<NumberEdit>(ui);
  edit.update(ui, response, value, NumberRules(options, kind));
  note_value(ui, bytes_of(value));

  const bool refused = !edit.error().empty();
  set_field_look(ui, response, edit.typing());
  if (refused) core(ui).current().look.border = ui.theme().error;
  if (edit.typing()) {
    if (options.label == LabelPlace::Inside) inside_label(ui, name, options);
    describe(ui, {.role = role_of(kind), .name = name, .value = edit.text()});
    float least_width = 0;
    // The text being typed floats, so a field that fits its text needs something to hold it open.
    if (options.width.rule == Size::Rule::Fit) {
      least_width = measure_text(ui, NumberText(value, options, kind).view()).x;
    }
    edit.editor().show(ui, edit.text(),
                       {.align = Align::End, .one_word = true, .least_width = least_width});
  } else {
    show_number(ui, name, value, options, kind);
  }
  if (ui.assisted()) describe_range(ui, value, options, kind, &edit);
  if (refused) error_bubble(ui, edit.error());
}

Response field(Ui& ui, std::string_view name, NumberValue& value, const NumberOptions& options,
               NumberKind kind, BoxKey key, CallSite site) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox open(ui,
                              {.key = key,
                               .width = options.width,
                               .height = theme.row_height,
                               .flow = Flow::Row,
                               .align_x = kind.slider ? Align::Center : Align::End,
                               .gap = 3,
                               .padding = {tight_padding(theme), 0},
                               .disabled = options.disabled},
                              site);
  const NumberEdit* used = inlined::existing_state<NumberEdit>(ui);
  const bool typing = used != nullptr && used->typing();
  Response response =
      inlined::interact_as(ui, {name, bytes_of(value), typing}, interaction_for(kind, typing));
  if (used != nullptr || response.focused || response.held) [[unlikely]] {
    edit_and_show(ui, response, name, value, options, kind);
  } else {
    set_field_look(ui, response, false);
    show_number(ui, name, value, options, kind);
    if (ui.assisted()) describe_range(ui, value, options, kind, nullptr);
  }
  inlined::report(ui, response);
  return response;
}

}  // namespace

Response edit_number(Ui& ui, std::string_view name, NumberValue& value,
                     const NumberOptions& options, NumberKind kind, CallSite site) {
  if (options.suffix.size() > max_suffix_bytes)
    ui.diagnose("a suffix holds at most 64 bytes", site);
  return with_label(ui, name, options, site, [&](BoxKey key, const Size&, CallSite where) {
    return field(ui, name, value, options, kind, key, where);
  });
}

}  // namespace zui::detail
