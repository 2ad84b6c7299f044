#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/code_document.hpp>
#include <zui/ui/widgets/code_lexer.hpp>
#include <zui/ui/widgets/completion.hpp>

namespace zui {

/// What one level of indentation is. Auto follows the text, and uses spaces if that has none.
enum class CodeIndent : std::uint8_t { Auto, Spaces, Tabs };

/// The parts of a code editor that Ctrl+F, Ctrl+H and Ctrl+G open.
enum class CodeTool : std::uint8_t { None, Find, Replace, GoToLine };

/// Options for code_editor() and code_view().
struct CodeOptions {
  BoxKey key{};              ///< Identity among siblings. Default: from the call site.
  Size width = grow();       ///< Default: fills the available width.
  Size height = grow();      ///< Default: fills the available height.
  Lexer lexer{};             ///< lex_c, lex_json or your own. Default: no colours.
  bool read_only = false;    ///< Blocks edits. The text can still be selected, copied and searched.
  bool line_numbers = true;  ///< Shows the gutter, which has the marks too.
  bool border = true;        ///< Without it, the editor has no background of its own either.
  /// Lets the user click the gutter's column of marks; see CodeResponse::mark_clicked.
  bool clickable_marks = false;
  float font_size = 0;  ///< In logical pixels. Default (0): Theme::font_size.
  /// The columns between tab stops, from 1 to 16, and the spaces of CodeIndent::Spaces.
  int tab_size = 4;
  CodeIndent indent = CodeIndent::Auto;  ///< What Tab inserts.
  std::optional<Completer> complete{};   ///< Offers completions at the caret. Default: none.
  CodeTool open = CodeTool::None;        ///< Opens a tool, as for a menu item. Set it for one pass.
  OwnedText placeholder{};               ///< Shown while the text is empty.
  bool autofocus = false;                ///< Takes the focus when it first appears.
  bool disabled = false;                 ///< Dims the widget and blocks its input.
};

/// What happened to a code editor in this pass. `clicked` means that Ctrl+Enter was pressed.
struct CodeResponse : Response {
  /// The line whose place for a mark was clicked, or the caret's line on F9.
  std::optional<std::size_t> mark_clicked{};
  CodePlace caret{};  ///< Where the caret is.
};

/// Edits code. An edit begins with the first change, and is committed by leaving, a command, Escape
/// or Ctrl+Enter. Tab indents; after Escape it moves the focus.
///
///     CodeDocument source(notes);  // Keep this between frames.
///     const auto edit = code_editor(ui, "Source", source, {.clickable_marks = true});
///     if (edit.mark_clicked) source.toggle_mark({*edit.mark_clicked});
CodeResponse code_editor(Ui& ui, std::string_view name, CodeDocument& document,
                         const CodeOptions& options = {}, CallSite site = CallSite::current());

/// Edits a string, which changes with each keystroke. Every frame compares all of it, so keep a
/// text of many megabytes in a CodeDocument.
///
///     if (code_editor(ui, "Shader", notes, {.lexer = lex_c}).committed) save();
CodeResponse code_editor(Ui& ui, std::string_view name, std::string& text,
                         const CodeOptions& options = {}, CallSite site = CallSite::current());

/// A read-only code_editor() for text that you cannot pass as a string to edit.
///
///     code_view(ui, "Reply", R"({"ok": true})", {.lexer = lex_json});
CodeResponse code_view(Ui& ui, std::string_view name, std::string_view text,
                       const CodeOptions& options = {}, CallSite site = CallSite::current());

}  // namespace zui
