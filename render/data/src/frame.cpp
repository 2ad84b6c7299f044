#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include <zui/render_data/frame.hpp>

namespace zui {
namespace {

template <class T>
void prepend(std::vector<T>& items, std::vector<T>&& earlier) {
  if (earlier.empty()) return;
  std::move(items.begin(), items.end(), std::back_inserter(earlier));
  items = std::move(earlier);
}

// Replacing or freeing a texture makes every earlier update of it pointless.
void drop_superseded(std::vector<TextureUpdate>& updates) {
  std::unordered_set<TextureId> superseded;
  for (auto update = updates.rbegin(); update != updates.rend(); ++update) {
    if (superseded.contains(update->texture)) {
      update->texture = TextureId::None;
    } else if (update->kind != TextureUpdate::Kind::Patch) {
      superseded.insert(update->texture);
    }
  }
  std::erase_if(updates, [](const auto& update) { return update.texture == TextureId::None; });
}

}  // namespace

void Frame::absorb(Frame&& skipped) {
  const bool both_update = !texture_updates.empty() && !skipped.texture_updates.empty();
  prepend(texture_updates, std::move(skipped.texture_updates));
  if (both_update) drop_superseded(texture_updates);
  prepend(picks, std::move(skipped.picks));
  prepend(screenshots, std::move(skipped.screenshots));
}

}  // namespace zui
