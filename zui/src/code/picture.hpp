#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "code/search.hpp"
#include "code/viewport.hpp"

namespace zui::detail {

/// What a code editor shows beside its text.
struct CodePicture {
  TextPlace caret{};
  bool focused = false;
  bool caret_lit = false;
  bool marks_current_line = false;
  bool line_numbers = false;
  /// What an input method is composing at the caret, and its own caret within that.
  std::string_view composition{};
  std::size_t composition_caret = 0;
  /// Its matches are highlighted.
  const CodeSearch* search = nullptr;
  /// The line where a click would set a mark.
  std::optional<std::size_t> hovered_mark{};
  std::string_view placeholder{};
};

struct DrawnCode {
  /// Of the lines in view, in physical pixels.
  double widest = 0;
  /// In logical pixels from the editor's top left, if it is in view.
  std::optional<Rect> caret{};
};

/// Declares the gutter and the text as children of the current box, the editor.
DrawnCode draw_code(Ui& ui, const CodeText& text, CodeViewport& view, const CodePicture& picture);

/// The bracket just after the caret, or else the one just before it.
std::optional<std::size_t> bracket_beside(Syntax& syntax, std::size_t caret);

}  // namespace zui::detail
