#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/row_selection.hpp>

namespace zui {

/// Options for styled_text() and selectable_text(). A span's own style overrides these.
struct TextOptions {
  BoxKey key{};                   ///< Identity among siblings. Default: from the call site.
  Size width{};                   ///< Default: fits the content.
  Align align = Align::Start;     ///< In a right-to-left paragraph, Start is the right.
  Color color{};                  ///< Default (transparent): Theme::text.
  float size = 0;                 ///< Font size in logical pixels. Default (0): Theme::font_size.
  FontId font = FontId::Regular;  ///< An embedded font, or one from TextEngine::add_font().
  Overflow overflow = Overflow::Wrap;  ///< What happens when the box is too narrow.
  bool selectable = false;             ///< Lets the user select and copy the text.
};

/// Shows spans with different styles as one text, which is also the accessible name.
///
///     styled_text(ui, {{.text = "Error: ", .color = ui.theme().error}, {.text = name}});
void styled_text(Ui& ui, std::span<const TextSpan> spans, const TextOptions& options = {},
                 CallSite site = CallSite::current());
void styled_text(Ui& ui, std::initializer_list<TextSpan> spans, const TextOptions& options = {},
                 CallSite site = CallSite::current());

/// Shows text in one style that the user can select and copy, such as a path or an error message.
///
///     selectable_text(ui, name, {.font = FontId::Mono});
void selectable_text(Ui& ui, std::string_view text, const TextOptions& options = {},
                     CallSite site = CallSite::current());

/// One row of a text_list(): one span, or several that form one text. It keeps copies of them.
class TextRow {
 public:
  /// `gutter` is shown before the text, as a line number is, and is never selected or copied.
  TextRow(TextSpan span, OwnedText gutter = {});
  TextRow(std::span<const TextSpan> spans, OwnedText gutter = {});

  /// The row's spans. There is always at least one.
  std::span<const TextSpan> spans() const;
  std::string_view gutter() const { return gutter_; }

 private:
  TextSpan only_;
  detail::CachedVector<TextSpan> spans_;
  OwnedText gutter_;
};

/// Options for text_list().
struct TextListOptions {
  ListOptions list{};  ///< With no `row_height`, rows are as high as their text.
  /// With Overflow::Wrap, each row is measured. With Overflow::Clip, the text scrolls sideways.
  TextStyle style{.font = FontId::Mono};
  /// The gutter's text width in logical pixels. A press there selects rows. Default (0): none.
  float gutter_width = 0;
  /// The most bytes that the user can copy. A larger copy leaves the clipboard unchanged.
  std::size_t copy_limit = std::size_t{16} << 20U;
};

/// The state of a text_list() in this pass.
struct TextListResponse {
  RowRange selected{};        ///< The rows that the selection touches.
  bool at_end = false;        ///< The list is scrolled to its end.
  bool copy_refused = false;  ///< The user tried to copy more than `copy_limit`. Tell them.
  Id id = Id::None;           ///< The list's box.
};

/// A virtual list of text lines, such as a log. The user can select across rows and copy them, with
/// line ends between. `line` is called for the rows in view, and for the selected rows on a copy.
/// If `rows` has keys, the selection follows them.
///
///     text_list(ui, "Log", std::ssize(names), {}, [&](RowIndex i) { return TextSpan{names[i]}; });
TextListResponse text_list(Ui& ui, std::string_view name, const Rows& rows,
                           const TextListOptions& options, FunctionRef<TextRow(RowIndex)> line,
                           CallSite site = CallSite::current());
inline TextListResponse text_list(Ui& ui, std::string_view name, const Rows& rows,
                                  FunctionRef<TextRow(RowIndex)> line,
                                  CallSite site = CallSite::current()) {
  return text_list(ui, name, rows, {}, line, site);
}

}  // namespace zui
