#include "code/line_store.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace zui::detail {
namespace {

constexpr std::size_t changes_remembered = 256;

constexpr std::size_t lowest_bit(std::size_t index) { return index & (~index + 1); }

std::string_view without_line_end(std::string_view line) {
  if (line.ends_with('\n')) line.remove_suffix(1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Finds where lines end, searching for each of the two bytes only once over the text.
class LineEnds {
 public:
  explicit LineEnds(std::string_view text)
      : text_(text), feed_(text.find('\n')), return_(text.find('\r')) {}

  /// The start of the line after the one at `from`, or npos. `from` must not go back.
  std::size_t after(std::size_t from) {
    if (feed_ < from) feed_ = text_.find('\n', from);
    if (return_ < from) return_ = text_.find('\r', from);
    if (return_ < feed_ && return_ + 1 != feed_) return return_ + 1;
    return feed_ != std::string_view::npos ? feed_ + 1 : feed_;
  }

 private:
  std::string_view text_;
  std::size_t feed_;
  std::size_t return_;
};

}  // namespace

std::string_view LineStore::Block::line(std::size_t index) const {
  const std::size_t end = index + 1 < starts.size() ? starts[index + 1] : text.size();
  return without_line_end(TextRange{starts[index], end}.of(text));
}

LineStore::LineStore(std::string_view text) {
  blocks_ = cut(text, true);
  // No keystroke should pay for moving a large text's blocks to a new array.
  blocks_.reserve(blocks_.size() + blocks_.size() / 4);
  sums_.reserve(blocks_.capacity() + 1);
  rebuild_sums();
}

// New blocks are left half empty, so that the next edits fit.
std::vector<LineStore::Block> LineStore::cut(std::string_view text, bool is_last) {
  const std::size_t most = text.size() <= block_bytes ? block_bytes : block_bytes / 2;
  std::vector<Block> blocks;
  std::vector<std::uint16_t> starts;
  std::size_t begin = 0;
  const auto close = [&](std::size_t end) {
    blocks.push_back({std::string(TextRange{begin, end}.of(text)), starts, ++last_stamp_});
    starts.clear();
    begin = end;
  };
  LineEnds ends(text);
  // Only the last block has a line after its last line end.
  for (std::size_t at = 0; at < text.size() || (is_last && at == text.size());) {
    const std::size_t next = ends.after(at);
    if (!starts.empty() && std::min(next, text.size()) - begin > most) close(at);
    starts.push_back(static_cast<std::uint16_t>(at - begin));
    at = next;
  }
  if (!starts.empty()) close(text.size());
  return blocks;
}

void LineStore::rebuild_sums() {
  sums_.assign(blocks_.size() + 1, {});
  for (std::size_t index = 1; index < sums_.size(); ++index) {
    sums_[index].bytes += blocks_[index - 1].text.size();
    sums_[index].lines += blocks_[index - 1].starts.size();
    if (const std::size_t parent = index + lowest_bit(index); parent < sums_.size()) {
      sums_[parent].bytes += sums_[index].bytes;
      sums_[parent].lines += sums_[index].lines;
    }
  }
  total_ = before(blocks_.size());
}

LineStore::Sums LineStore::before(std::size_t block) const {
  Sums sum;
  for (; block > 0; block -= lowest_bit(block)) {
    sum.bytes += sums_[block].bytes;
    sum.lines += sums_[block].lines;
  }
  return sum;
}

/// The last block that has no more than `target` before it.
LineStore::Found LineStore::find(std::size_t Sums::* measure, std::size_t target) const {
  Found found;
  for (std::size_t step = std::bit_floor(blocks_.size()); step > 0; step /= 2) {
    const std::size_t next = found.block + step;
    if (next >= blocks_.size() || found.before.*measure + sums_[next].*measure > target) continue;
    found = {next,
             {found.before.bytes + sums_[next].bytes, found.before.lines + sums_[next].lines}};
  }
  return found;
}

TextPart LineStore::part_at(std::size_t offset) const {
  const Found found = find(&Sums::bytes, offset);
  return {found.before.bytes, blocks_[found.block].text};
}

StoredLine LineStore::line_in(const Found& found, std::size_t index) const {
  const Block& block = blocks_[found.block];
  const std::size_t start = block.starts[index];
  const std::size_t next =
      index + 1 < block.starts.size() ? block.starts[index + 1] : block.text.size();
  const std::string_view text = block.line(index);
  return {found.before.lines + index, found.before.bytes + start, text,
          TextRange{start + text.size(), next}.of(block.text), found.block};
}

StoredLine LineStore::line(std::size_t index) const {
  index = std::min(index, total_.lines - 1);
  const Found found = find(&Sums::lines, index);
  return line_in(found, index - found.before.lines);
}

StoredLine LineStore::line_at(std::size_t offset) const {
  const Found found = find(&Sums::bytes, offset);
  const auto& starts = blocks_[found.block].starts;
  const auto after = std::upper_bound(starts.begin(), starts.end(), offset - found.before.bytes);
  return line_in(found, static_cast<std::size_t>(after - starts.begin()) - 1);
}

void LineStore::splice(std::size_t first, std::size_t removed, std::vector<Block> added) {
  if (added.size() != removed) {
    follow_splice(blocks_, {first, removed, added.size()}, {});
    std::ranges::move(added, blocks_.begin() + static_cast<std::ptrdiff_t>(first));
    return rebuild_sums();
  }
  for (Block& block : added) {
    // Unsigned sums wrap, so a shrinking block needs no other arithmetic.
    const Sums growth{block.text.size() - blocks_[first].text.size(),
                      block.starts.size() - blocks_[first].starts.size()};
    blocks_[first++] = std::move(block);
    for (std::size_t index = first; index < sums_.size(); index += lowest_bit(index)) {
      sums_[index].bytes += growth.bytes;
      sums_[index].lines += growth.lines;
    }
  }
  total_ = before(blocks_.size());
}

void LineStore::replace(TextRange range, std::string_view with) {
  const StoredLine first_line = line_at(range.begin);
  const StoredLine last_line = line_at(range.end);
  std::size_t first = first_line.block;
  // A CR that ends the block before may be about to get its LF.
  if (first > 0 && range.begin == offset_of(first) && blocks_[first - 1].text.ends_with('\r')) {
    --first;
  }
  const std::size_t end = last_line.block + 1;
  const TextView old(*this);
  const std::string text = old.copy({offset_of(first), range.begin}).append(with) +
                           old.copy({range.end, offset_of(end)});
  std::vector<Block> added = cut(text, end == blocks_.size());

  Change change{{first, end - first, added.size()},
                {first_line.index, last_line.index - first_line.index + 1}};
  const std::size_t lines_before = total_.lines;
  splice(first, end - first, std::move(added));
  change.lines.added = change.lines.removed + total_.lines - lines_before;
  if (changes_.size() == 2 * changes_remembered) {
    changes_.erase(changes_.begin(), changes_.begin() + changes_remembered);
  }
  changes_.push_back(change);
  ++revision_;
}

}  // namespace zui::detail
