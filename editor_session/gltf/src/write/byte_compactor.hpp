#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace zui::gltf::detail {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Elements of `size` bytes, each `stride` after the last.
struct ByteRun {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::size_t stride = 0;
  std::size_t count = 1;
  /// The bytes that must stay together, which include the elements.
  ByteRange rows{offset, offset + size};
};

/// Takes out of some bytes those that are discarded and not also kept. Where it cannot close the
/// gap, as between interleaved elements, it leaves zeros.
class ByteCompactor {
 public:
  void discard(ByteRange range) { discarded_.push_back(range); }
  void keep(const ByteRun& run) { kept_.push_back(run); }
  bool discards_any() const { return !discarded_.empty(); }

  /// Decides what to cut from `length` bytes. Everything moves by a multiple of `unit`.
  void plan(std::size_t length, std::size_t unit);
  /// Where the byte at `offset` goes. For one that is cut, it is where the gap closes.
  std::size_t place_of(std::size_t offset) const;
  std::string apply(std::string_view bytes) const;

 private:
  std::vector<ByteRange> discarded_;
  std::vector<ByteRun> kept_;
  std::vector<ByteRange> cuts_;
  /// By cut: how many bytes those before it take.
  std::vector<std::size_t> cut_before_;
};

}  // namespace zui::gltf::detail
