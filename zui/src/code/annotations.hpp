#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <zui/ui/widgets/code_document.hpp>

#include "code/line_store.hpp"

namespace zui::detail {

/// `text` takes the place of `range`. The replacements of one edit are in order and do not overlap,
/// and their ranges are in the text from before it.
struct Replacement {
  TextRange range{};
  std::string text{};
};

/// Where the offsets of a text go in one edit.
class OffsetMap {
 public:
  explicit OffsetMap(std::span<const Replacement> edit);

  /// An offset at an insertion, or inside what is replaced, ends up `after` the new text or before.
  std::size_t map(std::size_t offset, bool after) const;
  /// The replacement that removes the byte at `offset`, or null.
  const Replacement* removing(std::size_t offset) const;

 private:
  std::span<const Replacement> edit_;
  /// Where each replacement starts in the new text.
  std::vector<std::size_t> starts_;
};

/// The marks and problems of a text, which keep to their bytes through edits.
class Annotations {
 public:
  /// What one shows. An undo step may keep it after its text has gone.
  struct Label {
    std::string text{};
    Icon icon = Icon::None;
    Color color{};
    CodeSeverity severity = CodeSeverity::Error;
  };
  /// A mark's range is empty, and lies before the first character of its line that is not blank.
  struct Entry {
    TextRange range{};
    std::shared_ptr<const Label> label{};
  };
  /// An entry as it was before an edit that removed it, or cut into it.
  struct Displaced {
    Entry entry{};
    bool is_mark = false;
    bool removed = false;
    std::uint64_t generation = 0;
  };

  /// In the order in which they were added.
  std::span<const Entry> marks() const;
  /// In the order of their starts.
  std::span<const Entry> problems() const { return problems_; }

  /// It takes the place of any on that line with its name.
  void add_mark(const StoredLine& line, Label label);
  /// Removes those that lie within `range`, its end included. Returns whether there were any.
  bool remove_marks(std::string_view name, TextRange range);
  /// Keeps undo from bringing back the marks with that name that edits have removed so far.
  void forget_marks(std::string_view name);
  void set_problems(std::vector<Entry> problems);

  /// Call it before `edit` is made to `text`. Returns what undoing it must restore().
  std::vector<Displaced> follow(const LineStore& text, const OffsetMap& edit);
  void restore(const std::vector<Displaced>& displaced);

 private:
  struct Forgotten {
    std::string name;
    std::uint64_t generation;
  };
  struct Added {
    TextRange line;
    Entry mark;
  };
  bool is_current(const Displaced& old) const;
  void merge_added() const;

  mutable std::vector<Entry> marks_;
  /// New marks wait here until marks_ is needed, so that adding many searches it only once.
  mutable std::vector<Added> added_;
  std::vector<Entry> problems_;
  /// Rises whenever the program withdraws entries, which must then stay away.
  std::uint64_t generation_ = 0;
  std::uint64_t problems_since_ = 0;
  std::vector<Forgotten> forgotten_;
};

}  // namespace zui::detail
