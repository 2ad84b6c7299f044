#include "passes/highlighted.hpp"

#include <algorithm>

namespace zui::render {

void Highlighted::follow(const ChunkedArray<Highlight>& highlights) {
  if (highlights.same_as(highlights_)) return;
  highlights.for_each_change(
      highlights_, [&](std::size_t first, std::size_t /*count*/) { chunks_.insert(first); });
  highlights_ = highlights;

  selected_.clear();
  active_.clear();
  for (auto chunk = chunks_.begin(); chunk != chunks_.end();) {
    const std::size_t before = selected_.size() + active_.size();
    const std::size_t end =
        std::min(*chunk + ChunkedArray<Highlight>::chunk_size, highlights.size());
    for (auto slot = static_cast<std::uint32_t>(*chunk); slot < end; ++slot) {
      if (highlights[slot] == Highlight::Selected) selected_.push_back(slot);
      if (highlights[slot] == Highlight::Active) active_.push_back(slot);
    }
    chunk = selected_.size() + active_.size() == before ? chunks_.erase(chunk) : std::next(chunk);
  }
}

}  // namespace zui::render
