#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/color.hpp>
#include <zui/base/owned_text.hpp>
#include <zui/ui/icon.hpp>

namespace zui {
class CodeDocument;
namespace detail {
class CodeText;
const std::shared_ptr<CodeText>& text_of(const CodeDocument& document);
}  // namespace detail

/// A place in a CodeDocument. One that is out of range means the end of its line, or of the text.
struct CodePlace {
  std::size_t line = 0;    ///< Counted from 0, so the gutter shows one more.
  std::size_t column = 0;  ///< In bytes from the line's start.

  friend constexpr auto operator<=>(const CodePlace&, const CodePlace&) = default;
};

/// The text between two places, which may come in either order.
struct CodeRange {
  CodePlace from{};  ///< Of a selection, the end at which it began.
  CodePlace to{};    ///< Of a selection, the caret.

  friend constexpr bool operator==(const CodeRange&, const CodeRange&) = default;
};

/// An icon in the gutter. It moves with its line's text, and goes when the line is deleted.
struct CodeMark {
  std::size_t line = 0;           ///< Counted from 0.
  OwnedText name = "Breakpoint";  ///< Its kind and its tooltip. A line has one mark of each name.
  Icon icon = Icon::None;         ///< Default: a dot.
  Color color{};                  ///< Default (transparent): Theme::error.
};

enum class CodeSeverity : std::uint8_t { Error, Warning, Note };

/// An underline with a message. It moves with its text, and goes when all of that is deleted.
struct CodeProblem {
  CodePlace from{};  ///< Where it starts.
  CodePlace to{};    ///< Where it ends. Unless that is after `from`, the word there is underlined.
  OwnedText message{};                          ///< Shown after the line, and as a tooltip.
  CodeSeverity severity = CodeSeverity::Error;  ///< Decides the colour.
};

/// The text of a code_editor(), with its selection, undo history, marks and problems. An edit costs
/// the same however many lines there are. Any bytes are kept exactly: lines may end in LF, CRLF or
/// CR, and a byte order mark stays in text() but is in no line. Use it on one thread at a time.
class CodeDocument {
 public:
  CodeDocument() = default;
  explicit CodeDocument(std::string_view text);
  /// Leaves `other` empty.
  CodeDocument(CodeDocument&& other) noexcept = default;
  CodeDocument& operator=(CodeDocument&& other) noexcept = default;
  ~CodeDocument() = default;

  std::string text() const;                        ///< All the bytes, for saving.
  std::string text(const CodeRange& range) const;  ///< Those of a range, with its line ends.
  std::size_t line_count() const;                  ///< One more than there are line ends.
  /// A line without its end, valid until the next edit. It is empty if there is no such line.
  std::string_view line(std::size_t index) const;
  /// Converts from and to an offset in text(), such as a parser reports.
  CodePlace place_at(std::size_t offset) const;
  std::size_t offset_of(CodePlace place) const;

  /// Replaces a range with exactly these bytes, as one undo step.
  void replace(const CodeRange& range, std::string_view with);
  /// Replaces the part that differs from `text`, as one undo step, for a reload or a formatter. For
  /// another file, assign a new document.
  void set_text(std::string_view text);
  /// Rises with every change of the text, by undo too.
  std::uint64_t revision() const;

  bool can_undo() const;
  bool can_redo() const;
  bool undo();  ///< Returns whether there was a step to undo.
  bool redo();  ///< Returns whether there was a step to redo.
  /// Whether there are edits since the start or mark_saved() that have not been undone.
  bool modified() const;
  void mark_saved();

  CodeRange selection() const;
  /// Selects a range, or puts the caret at a place. The editor scrolls to it.
  void select(const CodeRange& range);
  void go_to(CodePlace place) { select({place, place}); }

  /// Adds a mark, unless there is no such line.
  void add_mark(const CodeMark& mark);
  /// Removes the mark with this one's line and name. If there is none, adds it and returns true.
  bool toggle_mark(const CodeMark& mark);
  void remove_marks(std::string_view name);  ///< Removes all with that name.
  std::vector<CodeMark> marks() const;       ///< Where they are now, in the order of their lines.

  void set_problems(std::span<const CodeProblem> problems);  ///< Replaces all of them.
  std::vector<CodeProblem> problems() const;                 ///< Where they are now, in text order.

 private:
  friend const std::shared_ptr<detail::CodeText>& detail::text_of(const CodeDocument& document);

  /// Made on first use. Only the document owns it: an editor keeps a weak_ptr to know it again.
  mutable std::shared_ptr<detail::CodeText> text_;
};

}  // namespace zui
