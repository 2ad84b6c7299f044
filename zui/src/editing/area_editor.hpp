#pragma once

#include <optional>

#include <zui/ui/box.hpp>

#include "editing/text_input.hpp"
#include "editing/wrapped_text.hpp"

namespace zui::detail {

/// The picture of a text of many lines: scrolling, the pointer, and the keys that go by rows.
/// The current box is the field, which must have a border's width of padding.
class AreaEditor {
 public:
  struct Options {
    FontId font = FontId::Regular;
    std::string_view placeholder{};
    bool focused = false;
  };

  AreaEditor() { input.kind = TextKind::Lines; }

  TextInput input;

  /// Whether the last pass had more rows than room.
  bool overflows() const { return overflows_; }
  /// The part of the text that the last pass showed.
  TextRange visible() const { return visible_; }

  /// Call it before `input` takes its keys.
  void take_row_keys(Ui& ui, std::string_view text, FontId font);
  void show(Ui& ui, std::string_view text, const Options& options);

 private:
  using Row = WrappedText::Row;
  struct View;
  /// A scroll position: the start of the top row, and how many physical pixels of it are hidden.
  struct ScrollPosition {
    std::size_t offset = 0;
    float hidden = 0;

    friend auto operator<=>(const ScrollPosition&, const ScrollPosition&) = default;
  };

  static View view_of(Ui& ui, std::string_view text, FontId font);
  static ScrollPosition moved(const View& view, ScrollPosition from, float pixels);
  static ScrollPosition ending_with(const View& view, const Row& row);
  void scroll_by(const View& view, float pixels);
  void reveal(const View& view, TextPlace place);
  void move_by_rows(const View& view, int rows, bool extend);
  void apply_pointer(Ui& ui, const View& view);
  void declare_bar(Ui& ui, const View& view);
  void draw(Ui& ui, const View& view, const TextInput::Shown& shown, bool focused);

  ScrollPosition top_;
  /// Where Up and Down aim, for as long as the caret is where they left it.
  struct Column {
    float x = 0;
    std::size_t caret = 0;
  };
  std::optional<Column> column_;
  EdgeScroll edge_;
  TextRange visible_;
  bool overflows_ = false;
};

}  // namespace zui::detail
