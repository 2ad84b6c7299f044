#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/row_selection.hpp>

namespace zui {

struct TextOptions {
  BoxKey key{};
  Size width{};
  /// Start is the right for a paragraph that runs from right to left.
  Align align = Align::Start;
  /// For what the spans leave unset. Transparent and zero mean the theme's.
  Color color{};
  float size = 0;
  FontId font = FontId::Regular;
  Overflow overflow = Overflow::Wrap;
  /// Lets the user select it, by the pointer or by the keys, and copy it.
  bool selectable = false;
};

/// Spans that read and wrap as one text, which is their accessible name.
void styled_text(Ui& ui, std::span<const TextSpan> spans, const TextOptions& options = {},
                 CallSite site = CallSite::current());
void styled_text(Ui& ui, std::initializer_list<TextSpan> spans, const TextOptions& options = {},
                 CallSite site = CallSite::current());

/// Text in one style that can be selected and copied, such as a path or an error message.
void selectable_text(Ui& ui, std::string_view text, const TextOptions& options = {},
                     CallSite site = CallSite::current());

/// One row of a text_list(): a span, or several that read as one text. It borrows them.
class TextRow {
 public:
  /// `gutter` is shown before the text, as a line number is, and is never selected or copied.
  TextRow(const TextSpan& span, std::string_view gutter = {}) : only_(span), gutter_(gutter) {}
  TextRow(std::span<const TextSpan> spans, std::string_view gutter = {})
      : spans_(spans), gutter_(gutter) {}

  /// At least one.
  std::span<const TextSpan> spans() const { return spans_.empty() ? std::span(&only_, 1) : spans_; }
  std::string_view gutter() const { return gutter_; }

 private:
  TextSpan only_;
  std::span<const TextSpan> spans_;
  std::string_view gutter_;
};

struct TextListOptions {
  /// With no `row_height`, rows are as high as their text.
  ListOptions list{};
  /// With Overflow::Wrap, each row is measured. With Overflow::Clip, the text scrolls sideways.
  TextStyle style{.font = FontId::Mono};
  /// The room for the text of the rows' gutters; zero for none. A press there selects whole rows.
  float gutter_width = 0;
  /// The most bytes that a copy takes. A larger one leaves the clipboard as it is.
  std::size_t copy_limit = std::size_t{16} << 20U;
};

struct TextListResponse {
  /// The rows that the selection touches.
  RowRange selected{};
  /// Whether the list is scrolled to its end.
  bool at_end = false;
  /// The user asked to copy more than `copy_limit`, and should be told.
  bool copy_refused = false;
  Id id = Id::None;
};

/// A virtual list of lines, such as a log, whose text is selected across rows and copied with a
/// line end between them. `line` is asked for the rows in view, and on a copy for those selected;
/// its text need only last until the next call. With keys, the selection stays with its rows.
TextListResponse text_list(Ui& ui, std::string_view name, const Rows& rows,
                           const TextListOptions& options, FunctionRef<TextRow(RowIndex)> line,
                           CallSite site = CallSite::current());

}  // namespace zui
