#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <zui/base/worker.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "file.hpp"
#include "text.hpp"

namespace logview {

/// How much is read at a time, and so how much of one line is shown.
inline constexpr std::size_t block_bytes = 8192;

struct Line {
  /// In the whole file, from 1.
  std::int64_t number = 0;
  std::string bytes{};
  /// How many more bytes it has in the file.
  std::uint64_t left_out = 0;
};

/// The lines of a file that hold some text. A thread finds them, and notes only which blocks of the
/// file they are in; a block is read again when its lines are wanted.
class Index {
 public:
  /// That thread calls `wake` when it has news.
  Index(std::shared_ptr<const File> file, Format format, std::string_view wanted,
        std::function<void()> wake);

  /// Has the file searched as far as `size`, and takes what has been found. All that follows
  /// changes only here.
  void update(std::uint64_t size);
  std::uint64_t bytes_searched() const { return searched_; }
  zui::RowIndex rows() const;
  /// It lasts until the next call.
  const Line& line(zui::RowIndex row);
  /// The first row whose line has at least that number, or rows().
  zui::RowIndex row_from(std::int64_t number);

 private:
  /// Whole lines from one match to another, or a single line that is too long or has no end yet.
  struct Block {
    std::uint64_t offset = 0;
    /// Without the last line end.
    std::uint64_t length = 0;
    std::int64_t first_number = 0;
    zui::RowIndex first_row = 0;
    std::uint16_t rows = 0;
    bool unfinished = false;
  };

  struct Place {
    std::uint64_t offset = 0;
    std::int64_t number = 1;
    /// The last line ended with a CR, whose LF may not have been read or written yet.
    bool after_return = false;
  };

  void search(const std::stop_token& stop, Finder finder);
  Block search_block(Place& place, std::uint64_t size, Finder& finder,
                     const std::stop_token& stop) const;
  Block search_long_line(Place& place, std::uint64_t size, Finder& finder,
                         const std::stop_token& stop) const;
  const std::vector<Line>& load(const Block& block);

  std::shared_ptr<const File> file_;
  Format format_;
  std::function<void()> wake_;

  // The UI thread's.
  Finder finder_;
  std::vector<Block> blocks_;
  std::uint64_t searched_ = 0;
  std::unordered_map<std::uint64_t, std::vector<Line>> loaded_;
  std::size_t loaded_bytes_ = 0;

  // Shared, under the worker's mutex.
  std::uint64_t goal_ = 0;
  std::uint64_t reached_ = 0;
  std::vector<Block> found_;

  zui::Worker worker_;
};

}  // namespace logview
