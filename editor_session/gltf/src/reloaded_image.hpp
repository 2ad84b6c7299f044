#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <zui/render_data/texture.hpp>

// An image that was read again from its file is no edit. It carries the images that it stands for
// in its deleter, so that a save can tell on any thread, from the scene alone.

namespace zui::gltf::detail {

struct ReloadedImage {
  /// As they were loaded: the image, or for one that was missing a placeholder or null.
  std::vector<std::shared_ptr<const Image>> originals;

  void operator()(const Image* image) const { std::default_delete<const Image>()(image); }
};

inline bool stands_for(const std::shared_ptr<const Image>& now,
                       const std::shared_ptr<const Image>& loaded) {
  const auto* reloaded = std::get_deleter<ReloadedImage>(now);
  return now == loaded || (reloaded && std::ranges::count(reloaded->originals, loaded) > 0);
}

}  // namespace zui::gltf::detail
