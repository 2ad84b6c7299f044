#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/function_ref.hpp>

#include "code/line_store.hpp"

namespace zui::detail {

struct SearchQuery {
  /// It holds no line end, so no match spans two lines.
  std::string text{};
  bool match_case = false;
  bool whole_word = false;

  friend bool operator==(const SearchQuery&, const SearchQuery&) = default;
};

/// The matches of a query in a text. They are counted block by block, as time allows, and an edit
/// has only its own blocks counted again.
class CodeSearch {
 public:
  /// Call it before all else, and after any edit. Returns whether the query is another.
  bool follow(const LineStore& text, const SearchQuery& query);

  /// Visits the matches in `text` from `from` on, which do not overlap, until `visit` gives false.
  void for_each_match(std::string_view text, std::size_t from,
                      FunctionRef<bool(TextRange)> visit) const;
  bool is_match(const LineStore& text, TextRange range) const;

  /// Counts blocks from the one at `offset` on, and round, until about `bytes` have been read.
  void count(const LineStore& text, std::size_t offset, std::size_t bytes);
  bool is_counted() const { return uncounted_ == 0; }
  /// How many have been counted so far.
  std::size_t total() const { return total_; }
  /// How many start before `offset`, once all are counted.
  std::size_t matches_before(const LineStore& text, std::size_t offset) const;

  /// The first match that starts at or after `offset`, or the last before, going round the ends.
  /// Unless it may `wait` for them, it gives up at the first block that has not been counted.
  std::optional<TextRange> next(const LineStore& text, std::size_t offset, bool forward, bool wait);

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};

  std::optional<std::size_t> match_end(std::string_view text, std::size_t at) const;
  void count_block(const LineStore& text, std::size_t block);

  SearchQuery query_;
  std::uint64_t revision_ = 0;
  std::vector<std::uint32_t> counts_;
  std::size_t uncounted_ = 0;
  std::size_t total_ = 0;
  /// Where count() goes on. If this is empty, it starts at its `offset`.
  std::optional<std::size_t> cursor_;
};

}  // namespace zui::detail
