#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include <zui/render_data/scene_view.hpp>

#include "gpu/uploader.hpp"

namespace zui::render {

struct GpuGeometry {
  /// Null when there is nothing to draw.
  Buffer buffer{};
  /// Positions, normals, two sets of texture coordinates, and colours. One that is absent has a
  /// stride of zero, and reads zeros.
  std::array<VkDeviceSize, 5> offsets{};
  std::array<VkDeviceSize, 5> strides{};
  VkDeviceSize index_offset = 0;
  std::uint32_t index_count = 0;
};

/// As in overlay_line.vert.
struct GpuLine {
  glm::vec3 start;
  glm::vec3 end;
  glm::vec3 before;
};

/// The device's copies of immutable assets. Each is made at first use and lasts as long as its
/// original. A malformed one gives a warning and no copy.
class AssetCache {
 public:
  AssetCache(Gpu& gpu, Uploader& uploader) : gpu_(gpu), uploader_(uploader) {}

  const GpuGeometry& geometry(const std::shared_ptr<const Geometry>& source);
  VkImageView image(const std::shared_ptr<const Image>& source, bool srgb);
  /// A GpuLine for each line, and after them the faces' corners.
  VkBuffer overlay(const std::shared_ptr<const OverlayMesh>& source);

  void drop_unused();

 private:
  template <class Source, class Copy>
  struct Table {
    struct Entry {
      std::weak_ptr<const Source> source;
      Copy copy;
    };
    std::unordered_map<const Source*, Entry> entries;

    template <class Make>
    const Copy& get(const std::shared_ptr<const Source>& source, Make make);
    void drop_unused();
  };

  GpuGeometry upload(const Geometry& geometry);
  Texture upload(const Image& image, bool srgb);
  Buffer upload(const OverlayMesh& mesh);

  Gpu& gpu_;
  Uploader& uploader_;
  Table<Geometry, GpuGeometry> geometries_;
  Table<Image, Texture> srgb_images_;
  Table<Image, Texture> linear_images_;
  Table<OverlayMesh, Buffer> overlays_;
};

/// Whether `image` can become a texture. If not, it warns of the cause.
bool check_image(Gpu& gpu, const Image& image);

}  // namespace zui::render
