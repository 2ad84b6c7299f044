#pragma once

#include <optional>
#include <string>

#include <zui/ui/widgets/code_editor.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "editing/support.hpp"

// After Catch2.
#include <zui/testing/catch_matchers.hpp>

namespace zui::test {

class ClipboardWithPrimary final : public Clipboard {
 public:
  std::string text() override { return text_; }
  void set_text(std::string_view text) override { text_ = text; }
  bool has_primary() const override { return true; }
  std::string primary_text() override { return primary_; }
  void set_primary_text(std::string_view text) override { primary_ = text; }

 private:
  std::string text_;
  std::string primary_;
};

/// An editor at the window's corner with room for ten rows of 18 pixels, over a text field.
struct CodeRig {
  static constexpr double row_height = 18;

  explicit CodeRig(std::string_view text, CodeOptions given = {.lexer = lex_c}, float scale = 1)
      : document(text),
        options(std::move(given)),
        ui([this](Ui& frame) { show(frame); },
           {.scale = scale, .context = {.clipboard = std::make_shared<ClipboardWithPrimary>()}}) {}

  void show(Ui& frame) {
    options.width = 600;
    options.height = 4 + 10 * row_height + 11;
    const CodeResponse response = code_editor(frame, "Code", document, options);
    phases.add(response);
    if (response.mark_clicked) document.toggle_mark({*response.mark_clicked});
    text_field(frame, "Other", other);
  }

  double cell() { return width_of(ui, "mmmmmmmmmm", {FontId::Mono}) / 10; }
  /// A point in the view. The border, the marks, the numbers and an inset come before the text.
  Vec2d at(double column, double row) {
    const auto digits = std::max<std::size_t>(2, std::to_string(document.line_count()).size());
    const double gutter = std::round(20 + static_cast<double>(digits + 1) * cell());
    return {1 + gutter + 3 + column * cell(), 4 + (row + 0.5) * row_height};
  }
  /// Gives the editor the focus, as a click does, with that selection.
  void select(CodePlace from, std::optional<CodePlace> to = {}) {
    ui.click(at(0, 0));
    document.select({from, to.value_or(from)});
    ui.settle();
  }
  void keys(std::initializer_list<Chord> chords) {
    for (const Chord chord : chords) ui.key(chord);
  }
  CodePlace caret() const { return document.selection().to; }
  std::string selected() const { return document.text(document.selection()); }
  std::string text() const { return document.text(); }
  /// The piece of text that is drawn with exactly these letters.
  std::optional<TracedText> drawn(std::string_view shown) {
    for (const TracedText& text : ui.texts({Role::TextField, "Code"})) {
      if (text.shown == shown && text.quad_count > 0) return text;
    }
    return std::nullopt;
  }

  CodeDocument document;
  CodeOptions options;
  std::string other;
  Phases phases;
  testing::Harness ui;
};

inline std::string numbered_code(int count) {
  std::string text;
  for (int line = 1; line <= count; ++line) text += "v" + std::to_string(line) + '\n';
  return text;
}

}  // namespace zui::test
