#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "editing/text_view.hpp"

namespace zui::detail {

/// One line of a LineStore. Its views last until the next edit.
struct StoredLine {
  std::size_t index = 0;
  std::size_t begin = 0;
  std::string_view text{};
  /// "\n", "\r\n" or "\r", and empty for the last line.
  std::string_view ending{};
  /// The block that holds it.
  std::size_t block = 0;

  std::size_t end() const { return begin + text.size(); }
  std::size_t next() const { return end() + ending.size(); }
};

/// Any bytes, in blocks of whole lines. An edit rewrites the blocks that it touches, and a Fenwick
/// tree of their sizes finds a line or an offset in logarithmic time.
class LineStore final : public SplitText {
 public:
  /// A block has at most this many bytes, unless it is a single line.
  static constexpr std::size_t block_bytes = 4096;

  struct Block {
    std::string text{};
    /// Where each of its lines starts.
    std::vector<std::uint16_t> starts{};
    /// No other text that the store has held had this stamp.
    std::uint64_t stamp = 0;

    std::string_view line(std::size_t index) const;
  };

  /// `removed` things from `first` on made way for `added` new ones.
  struct Splice {
    std::size_t first = 0;
    std::size_t removed = 0;
    std::size_t added = 0;
  };
  /// What one replace() did.
  struct Change {
    Splice blocks{};
    Splice lines{};
  };

  explicit LineStore(std::string_view text);

  std::size_t size() const override { return total_.bytes; }
  TextPart part_at(std::size_t offset) const override;
  std::size_t line_count() const { return total_.lines; }
  /// Past the end, these give the last line.
  StoredLine line(std::size_t index) const;
  StoredLine line_at(std::size_t offset) const;

  std::span<const Block> blocks() const { return blocks_; }
  std::size_t first_line_of(std::size_t block) const { return before(block).lines; }
  std::size_t offset_of(std::size_t block) const { return before(block).bytes; }

  void replace(TextRange range, std::string_view with);
  /// How many calls of replace() there have been.
  std::uint64_t revision() const { return revision_; }
  /// Whether changes_since() still goes back that far.
  bool remembers(std::uint64_t revision) const { return revision_ - revision <= changes_.size(); }
  std::span<const Change> changes_since(std::uint64_t revision) const {
    return std::span(changes_).last(static_cast<std::size_t>(revision_ - revision));
  }

 private:
  struct Sums {
    std::size_t bytes = 0;
    std::size_t lines = 0;
  };
  struct Found {
    std::size_t block = 0;
    Sums before{};
  };

  Sums before(std::size_t block) const;
  Found find(std::size_t Sums::* measure, std::size_t target) const;
  StoredLine line_in(const Found& found, std::size_t index) const;
  std::vector<Block> cut(std::string_view text, bool is_last);
  void splice(std::size_t first, std::size_t removed, std::vector<Block> added);
  void rebuild_sums();

  std::vector<Block> blocks_;
  /// Entry `i` covers the blocks before `i`, as many as its lowest set bit.
  std::vector<Sums> sums_;
  Sums total_;
  std::uint64_t revision_ = 0;
  std::uint64_t last_stamp_ = 0;
  std::vector<Change> changes_;
};

/// Keeps `values` beside a store's blocks through one change. New blocks get `fresh`.
template <class T>
void follow_splice(std::vector<T>& values, const LineStore::Splice& splice, const T& fresh) {
  const auto at = [&](std::size_t index) {
    return values.begin() + static_cast<std::ptrdiff_t>(splice.first + index);
  };
  if (splice.added < splice.removed) values.erase(at(splice.added), at(splice.removed));
  if (splice.added > splice.removed) values.insert(at(0), splice.added - splice.removed, fresh);
  for (std::size_t index = 0; index < splice.added; ++index) *at(index) = fresh;
}

/// How many spaces and tabs `line` starts with.
inline std::size_t indentation_size(std::string_view line) {
  const std::size_t size = line.find_first_not_of(" \t");
  return size != std::string_view::npos ? size : line.size();
}

/// Whether a byte can be part of an identifier.
constexpr bool is_identifier_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace zui::detail
