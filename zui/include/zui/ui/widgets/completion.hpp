#pragma once

#include <cstddef>
#include <string_view>

#include <zui/base/owned_function.hpp>
#include <zui/ui/icon.hpp>

namespace zui {
namespace detail {
class CompletionList;
}

/// What the user has typed in a text field or a code editor, and the list of ways to go on.
class Completions {
 public:
  /// The caret's line up to the caret, or the last 4,096 bytes of that.
  std::string_view before() const { return before_; }
  /// The end of before() that a completion replaces. By default, that is all of it in a text field,
  /// and the identifier before the caret in a code editor.
  std::string_view word() const { return word_; }
  /// The caret's line, counted from 0.
  std::size_t line() const { return line_; }

  /// Makes word() the last `bytes` of before(). Call it before add().
  void set_word_size(std::size_t bytes);
  /// Opens the list even if word() is empty, as after a dot. Ctrl+Space always does.
  void show_without_word() { without_word_ = true; }
  /// Offers a copy of `text`, if it matches word() without regard to case and accents. The best
  /// matches come first, and equal ones keep their order. `detail` is shown beside it.
  void add(std::string_view text, std::string_view detail = {}, Icon icon = Icon::None);

 private:
  friend class detail::CompletionList;
  explicit Completions(detail::CompletionList& list) : list_(list) {}

  detail::CompletionList& list_;
  std::string_view before_;
  std::string_view word_;
  std::size_t line_ = 0;
  bool without_word_ = false;
};

/// Fills a completion list. It is called when the user types or asks for the list, not every frame.
///
///     text_field(ui, "Tag", name, {.complete = [&](Completions& list) {
///       for (const std::string& known : names) list.add(known);
///     }});
using Completer = OwnedFunction<void(Completions&)>;

}  // namespace zui
