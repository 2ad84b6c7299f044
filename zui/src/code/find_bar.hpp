#pragma once

#include <optional>
#include <string>

#include <zui/ui/box.hpp>

#include "code/code_text.hpp"
#include "code/search.hpp"

namespace zui::detail {

/// A code editor's bar for finding and replacing. It selects the matches in the text.
class FindBar {
 public:
  struct Outcome {
    bool changed = false;
    bool closed = false;
  };

  bool is_open() const { return open_; }
  /// A short selection within one line becomes the query.
  void open(const CodeText& text, bool replacing);
  void close() { open_ = false; }
  /// Call it when the editor gets another text.
  void forget_text();
  /// Selects the next match or the one before. Returns false if there is no query yet.
  bool step(CodeText& text, bool forward);

  /// Goes on counting, and looking for the first match of a new query. Call it after the editor's
  /// own edits.
  void update(Ui& ui, CodeText& text);
  const CodeSearch& search() const { return search_; }

  float height(Ui& ui, bool editable) const;
  /// Declares the bar along the bottom of the current box.
  Outcome show(Ui& ui, CodeText& text, bool editable);

 private:
  std::string status(const CodeText& text) const;
  void toggle(const CodeText& text, bool& option);
  bool replace_one(CodeText& text);
  bool replace_all(CodeText& text);
  void show_fields(Ui& ui, CodeText& text, bool replacing, Outcome& outcome);
  void show_find_buttons(Ui& ui, CodeText& text, bool editable, Outcome& outcome);

  bool open_ = false;
  bool replacing_ = false;
  bool wants_focus_ = false;
  float width_ = 0;
  SearchQuery query_;
  std::string replacement_;
  /// The fields edit these, since Escape would put a field's old text back as it closes the bar.
  std::string query_draft_;
  std::string replacement_draft_;
  CodeSearch search_;
  std::uint64_t revision_ = 0;
  /// The selection at which the search for a new query's first match began, until that is found.
  std::optional<CodeSelection> seeking_;
  /// How many Replace all replaced, and the revision that it left.
  std::optional<std::pair<std::size_t, std::uint64_t>> replaced_;
};

}  // namespace zui::detail
