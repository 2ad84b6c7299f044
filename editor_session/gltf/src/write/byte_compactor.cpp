#include "byte_compactor.hpp"

#include <algorithm>
#include <cstring>

namespace zui::gltf::detail {
namespace {

/// Sorted, with no two that touch.
std::vector<ByteRange> merged(std::vector<ByteRange> ranges) {
  std::ranges::sort(ranges, {}, &ByteRange::begin);
  std::vector<ByteRange> result;
  for (const ByteRange& range : ranges) {
    if (range.begin >= range.end) continue;
    if (result.empty() || range.begin > result.back().end) result.push_back(range);
    result.back().end = std::max(result.back().end, range.end);
  }
  return result;
}

/// The first of some merged ranges that ends after `offset`.
auto first_past(const std::vector<ByteRange>& ranges, std::size_t offset) {
  return std::ranges::upper_bound(ranges, offset, {}, &ByteRange::end);
}

}  // namespace

void ByteCompactor::plan(std::size_t length, std::size_t unit) {
  const auto rounded_up = [unit](std::size_t offset) { return (offset + unit - 1) / unit * unit; };
  // The padding after a range goes with it.
  for (ByteRange& range : discarded_) range.end = std::min(rounded_up(range.end), length);
  discarded_ = merged(std::move(discarded_));
  std::vector<ByteRange> rows;
  rows.reserve(kept_.size());
  for (const ByteRun& run : kept_) rows.push_back(run.rows);
  rows = merged(std::move(rows));

  std::size_t total = 0;
  const auto cut = [&](std::size_t begin, std::size_t end) {
    const ByteRange range{rounded_up(begin), end == length ? end : end / unit * unit};
    if (range.begin >= range.end) return;
    cuts_.push_back(range);
    cut_before_.push_back(total);
    total += range.end - range.begin;
  };
  for (auto [begin, end] : discarded_) {
    for (auto row = first_past(rows, begin); row != rows.end() && row->begin < end; ++row) {
      cut(begin, row->begin);
      begin = row->end;
    }
    cut(begin, end);
  }
}

std::size_t ByteCompactor::place_of(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(cuts_, offset, {}, &ByteRange::begin);
  if (next == cuts_.begin()) return offset;
  const auto last = static_cast<std::size_t>(next - cuts_.begin()) - 1;
  return offset - cut_before_[last] - (std::min(offset, cuts_[last].end) - cuts_[last].begin);
}

std::string ByteCompactor::apply(std::string_view bytes) const {
  std::string result(place_of(bytes.size()), '\0');
  std::size_t from = 0;
  const auto copy_up_to = [&](std::size_t end) {
    bytes.copy(result.data() + place_of(from), end - from, from);
  };
  for (const ByteRange& range : discarded_) {
    copy_up_to(range.begin);
    from = range.end;
  }
  copy_up_to(bytes.size());

  for (const ByteRun& run : kept_) {
    const auto near = first_past(discarded_, run.rows.begin);
    if (run.count == 0 || near == discarded_.end() || near->begin >= run.rows.end) continue;
    char* const out = result.data() + place_of(run.offset);
    for (std::size_t i = 0; i < run.count; ++i) {
      std::memcpy(out + i * run.stride, bytes.data() + run.offset + i * run.stride, run.size);
    }
  }
  return result;
}

}  // namespace zui::gltf::detail
