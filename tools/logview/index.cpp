#include "index.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace logview {
namespace {

using zui::RowIndex;
using Clock = std::chrono::steady_clock;

constexpr std::size_t npos = std::string_view::npos;
/// Of bytes and of their bookkeeping, roughly.
constexpr std::size_t max_loaded_bytes = 4 << 20;
constexpr std::chrono::milliseconds news_interval{100};

}  // namespace

Index::Index(std::shared_ptr<const File> file, Format format, std::string_view wanted,
             std::function<void()> wake)
    : file_(std::move(file)), format_(format), wake_(std::move(wake)), finder_(wanted) {
  worker_.start([this, finder = finder_](const std::stop_token& stop) { search(stop, finder); });
}

// The searching thread

void Index::search(const std::stop_token& stop, Finder finder) {
  Place place{.offset = format_.start};
  Clock::time_point next_news = Clock::now() + news_interval / 4;
  std::unique_lock lock(worker_.mutex);
  for (;;) {
    worker_.changed.wait(lock, [&] { return reached_ < goal_ || stop.stop_requested(); });
    if (stop.stop_requested()) return;
    const std::uint64_t size = goal_;
    lock.unlock();
    const Block block = search_block(place, size, finder, stop);
    lock.lock();
    // A line with no end yet was searched again, with what has been added to it.
    if (!found_.empty() && found_.back().unfinished) found_.pop_back();
    if (block.rows > 0) found_.push_back(block);
    reached_ = block.unfinished ? size : place.offset;
    if (reached_ == goal_ || Clock::now() > next_news) {
      next_news = Clock::now() + news_interval;
      wake_();
    }
  }
}

Index::Block Index::search_block(Place& place, std::uint64_t size, Finder& finder,
                                 const std::stop_token& stop) const {
  const std::string bytes =
      file_->read(place.offset, std::min<std::uint64_t>(block_bytes, size - place.offset));
  if (std::exchange(place.after_return, false) &&
      (bytes.starts_with('\n') || bytes.starts_with("\r\n"))) {
    place.offset += line_end_length(bytes);
    return {};
  }
  LineEnds ends(bytes);
  if (ends.next(0) == npos) return search_long_line(place, size, finder, stop);
  const std::string_view view = bytes;
  Block block;
  for (std::size_t start = 0, end = ends.next(0); end != npos; end = ends.next(start)) {
    // The next block tells whether this last CR is a blank line, or part of a CRCRLF.
    if (place.after_return && start + 1 == block_bytes) break;
    if (finder.found_in(view.substr(start, end - start))) {
      if (block.rows == 0) block = {.offset = place.offset, .first_number = place.number};
      block.length = place.offset + (end - start) - block.offset;
      ++block.rows;
    }
    const std::size_t next = end + line_end_length(view.substr(end));
    place = {place.offset + (next - start), place.number + 1, view[next - 1] == '\r'};
    start = next;
  }
  return block;
}

Index::Block Index::search_long_line(Place& place, std::uint64_t size, Finder& finder,
                                     const std::stop_token& stop) const {
  // The pieces overlap, so that each match lies whole within one.
  const std::size_t overlap = 2 * finder.length() + 256;
  const std::size_t stride = 2 * std::max(block_bytes, overlap);
  Block block{.offset = place.offset, .first_number = place.number, .unfinished = true};
  for (std::uint64_t at = place.offset; at < size && !stop.stop_requested(); at += stride) {
    const std::string bytes = file_->read(at, std::min<std::uint64_t>(stride + overlap, size - at));
    if (bytes.empty()) break;
    const std::string_view piece = std::string_view(bytes).substr(0, LineEnds(bytes).next(0));
    if (block.rows == 0 && finder.found_in(piece)) block.rows = 1;
    block.length = at + piece.size() - block.offset;
    if (piece.size() < bytes.size()) {
      place = {at + piece.size() + 1, place.number + 1, bytes[piece.size()] == '\r'};
      block.unfinished = false;
      break;
    }
  }
  return block;
}

// The UI thread

void Index::update(std::uint64_t size) {
  const std::scoped_lock lock(worker_.mutex);
  if (std::exchange(goal_, size) < size) worker_.changed.notify_one();
  if (std::exchange(searched_, reached_) == reached_) return;
  if (!blocks_.empty() && blocks_.back().unfinished) {
    loaded_.erase(blocks_.back().offset);
    blocks_.pop_back();
  }
  for (Block& block : std::exchange(found_, {})) {
    block.first_row = rows();
    blocks_.push_back(block);
  }
}

RowIndex Index::rows() const {
  return blocks_.empty() ? 0 : blocks_.back().first_row + blocks_.back().rows;
}

const std::vector<Line>& Index::load(const Block& block) {
  if (const auto known = loaded_.find(block.offset); known != loaded_.end()) return known->second;
  if (loaded_bytes_ > max_loaded_bytes) {
    loaded_.clear();
    loaded_bytes_ = 0;
  }
  std::vector<Line>& lines = loaded_[block.offset];
  const std::size_t wanted = std::min<std::uint64_t>(block_bytes, block.length);
  loaded_bytes_ += wanted + block.rows * sizeof(Line);
  std::string bytes = file_->read(block.offset, wanted);
  if (block.rows == 1) {
    lines.push_back({block.first_number, std::move(bytes), block.length - wanted});
    return lines;
  }
  const std::string_view view = bytes;
  LineEnds ends(view);
  std::size_t start = 0;
  for (std::int64_t number = block.first_number;; ++number) {
    const std::size_t end = ends.next(start);
    const std::string_view line = view.substr(start, end - start);
    if (finder_.found_in(line)) lines.push_back({number, std::string(line)});
    if (end == npos) break;
    start = end + line_end_length(view.substr(end));
  }
  if (lines.size() != block.rows) {
    // The file has been rewritten. Until that is noticed, the rows are blank.
    lines.clear();
    for (int row = 0; row < block.rows; ++row) lines.push_back({block.first_number + row});
  }
  return lines;
}

const Line& Index::line(RowIndex row) {
  const Block& block = std::ranges::upper_bound(blocks_, row, {}, &Block::first_row)[-1];
  return load(block)[static_cast<std::size_t>(row - block.first_row)];
}

RowIndex Index::row_from(std::int64_t number) {
  const auto after = std::ranges::upper_bound(blocks_, number, {}, &Block::first_number);
  if (after == blocks_.begin()) return 0;
  const std::vector<Line>& lines = load(after[-1]);
  return after[-1].first_row +
         (std::ranges::lower_bound(lines, number, {}, &Line::number) - lines.begin());
}

}  // namespace logview
