#include "names.hpp"

#include <algorithm>
#include <utility>

namespace trace {

Index Names::add(std::string_view text) {
  if (size() >= slots_.size() / 2) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  for (std::size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.name == none) {
      slot = {hash, size()};
      starts_.push_back(text_.append(text).size());
      return slot.name;
    }
    if (slot.hash == hash && (*this)[slot.name] == text) return slot.name;
  }
}

void Names::grow() {
  const std::size_t count = std::max<std::size_t>(64, slots_.size() * 2);
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
    if (slot.name == none) continue;
    std::size_t at = slot.hash;
    while (slots_[at & (count - 1)].name != none) ++at;
    slots_[at & (count - 1)] = slot;
  }
}

Index Texts::add(std::string_view text) {
  constexpr std::size_t block_bytes = 1 << 20;
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
    blocks_.emplace_back().reserve(std::max(block_bytes, text.size()));
  }
  std::vector<char>& block = blocks_.back();
  block.insert(block.end(), text.begin(), text.end());
  texts_.emplace_back(block.data() + block.size() - text.size(), text.size());
  return size() - 1;
}

}  // namespace trace
