#pragma once

#include <unordered_map>

#include <zui/render/recorder.hpp>

#include "gpu/uploader.hpp"

namespace zui::render {

/// What each TextureId stands for: an uploaded image, a view's picture or one of the host's.
class UiTextures {
 public:
  UiTextures(Gpu& gpu, Uploader& uploader) : gpu_(gpu), uploader_(uploader) {}

  /// Comes before any call of find in that frame.
  void begin_frame();
  void apply(const TextureUpdate& update);
  void borrow(TextureId id, const HostImage& image) { entries_[id] = {nullptr, image}; }

  /// The placeholder when `id` names nothing.
  HostImage find(TextureId id) const;

 private:
  struct Entry {
    Texture owned;
    HostImage image;
  };

  Texture create(const Image& image);
  void patch(const TextureUpdate& update);

  Gpu& gpu_;
  Uploader& uploader_;
  Texture placeholder_;
  std::unordered_map<TextureId, Entry> entries_;
};

}  // namespace zui::render
