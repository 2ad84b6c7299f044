#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/ui/box.hpp>

#include "editing/text_input.hpp"

namespace zui::detail {

/// The key of the box that holds a field's text. It is the same box at rest and while editing, so
/// the press that begins an edit already knows where the text is.
inline constexpr BoxKey line_key = "line";

/// A password as it shows: a bullet for each grapheme.
class PasswordMask {
 public:
  std::string_view mask(std::string_view text);
  std::size_t to_shown(std::size_t offset) const;
  std::size_t to_text(std::size_t shown) const;

 private:
  std::vector<std::size_t> ends_;
  std::string bullets_;
};

/// The picture of one line being edited, and the pointer in it, for text and number fields. Of a
/// long line it lays out only a window round the caret.
class LineEditor {
 public:
  struct Options {
    Align align = Align::Start;
    std::string_view placeholder{};
    /// A double-click selects everything rather than a word.
    bool one_word = false;
    float least_width = 0;
  };

  TextInput input;
  PasswordMask bullets;

  /// Shows the start of the text again.
  void rewind();
  /// Declares the line as a child of the field, and applies the field's pointer input to it.
  void show(Ui& ui, std::string_view text, const Options& options);

 private:
  struct Placed;

  Placed place(Ui& ui, std::string_view text, float room, Align align);
  void follow_caret(Ui& ui, std::string_view text, TextPlace caret, float room, Align align);
  void draw(Ui& ui, const TextInput::Shown& shown, const Rect& area, Align align);
  TextInput::Shown masked(TextInput::Shown shown);

  /// Where the window starts in the text, and how far it is scrolled, in physical pixels.
  std::size_t window_ = 0;
  std::optional<float> scroll_;
  EdgeScroll edge_;
};

}  // namespace zui::detail
