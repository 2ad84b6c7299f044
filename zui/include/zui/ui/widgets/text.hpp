#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/lists.hpp>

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

struct TextListOptions {
  /// With no `row_height`, rows are as high as their text.
  ListOptions list{};
  /// With Overflow::Wrap, each row is measured.
  TextStyle style{.font = FontId::Mono};
};

/// A virtual list of lines, such as a log, whose text is selected across rows and copied with a
/// line end between them. `line` is asked for the rows in view, and on a copy for those selected;
/// its text need only last until the next call. With keys, the selection stays with its rows.
void text_list(Ui& ui, std::string_view name, const Rows& rows, const TextListOptions& options,
               FunctionRef<TextSpan(RowIndex)> line, CallSite site = CallSite::current());

}  // namespace zui
