#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace zui::detail {

/// Memory that is handed out in order, never moves, and is taken back all at once.
class LineArena {
 public:
  static constexpr std::size_t alignment = 8;

  std::byte* allocate(std::size_t size) {
    size = (size + alignment - 1) & ~(alignment - 1);
    if (static_cast<std::size_t>(end_ - next_) < size) [[unlikely]] {
      open_block(size);
    }
    std::byte* result = next_;
    next_ += size;
    return result;
  }

  /// The bytes in use, counting whole blocks.
  std::size_t size() const { return size_; }

  /// Takes everything back. The blocks are kept for the next round, unless far too many.
  void reset() {
    constexpr std::size_t spare_blocks = 128;
    blocks_.resize(std::min(blocks_.size(), 2 * opened_ + spare_blocks));
    opened_ = size_ = 0;
    next_ = end_ = nullptr;
  }

 private:
  struct Block {
    std::unique_ptr<std::byte[]> bytes{};
    std::size_t size = 0;
  };

  [[gnu::noinline]] void open_block(std::size_t at_least) {
    constexpr std::size_t block_size = 32768;
    if (opened_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[opened_++];
    if (block.size < at_least) {
      block.size = std::max(block_size, at_least);
      block.bytes = std::make_unique_for_overwrite<std::byte[]>(block.size);
    }
    next_ = block.bytes.get();
    end_ = next_ + block.size;
    size_ += block.size;
  }

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::vector<Block> blocks_;
  std::size_t opened_ = 0;
  std::size_t size_ = 0;
};

}  // namespace zui::detail
