#pragma once

#include <unordered_map>

#include <zui/render_gl/renderer.hpp>

#include "device.hpp"

namespace zui::render_gl {

/// A texture, and how the shader must read it.
struct SampledImage : HostImage {
  /// One channel that stands for all four. WebGL has no swizzle.
  bool coverage = false;
};

/// The textures that draw lists name.
class Textures {
 public:
  explicit Textures(Device& device);

  void apply(const TextureUpdate& update);
  void set_host_image(TextureId id, const HostImage& image);
  /// A placeholder stands for one that is missing.
  SampledImage find(TextureId id);
  const std::unordered_map<TextureId, HostImage>& host_images() const { return hosts_; }
  std::size_t bytes() const;

 private:
  struct Uploaded {
    Uploaded(Device& device, const Image& image);

    Object texture;
    PixelVec size;
    PixelFormat format;
  };

  bool check(const Image& image);
  void patch(const TextureUpdate& update);

  Device& device_;
  Uploaded placeholder_;
  std::unordered_map<TextureId, Uploaded> uploaded_;
  std::unordered_map<TextureId, HostImage> hosts_;
};

}  // namespace zui::render_gl
