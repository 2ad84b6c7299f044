#include "passes/asset_cache.hpp"

#include <algorithm>

#include <zui/render_data/detail/images.hpp>

namespace zui::render {
namespace {

constexpr VkBufferUsageFlags vertex_usage =
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;

template <class T>
std::span<const std::byte> bytes_of(const std::vector<T>& items) {
  return std::as_bytes(std::span(items));
}

bool well_formed(const Geometry& geometry) {
  const std::size_t count = geometry.positions.size();
  const auto matches = [&](const auto& values) { return values.empty() || values.size() == count; };
  return matches(geometry.normals) && matches(geometry.uv0) && matches(geometry.uv1) &&
         matches(geometry.colors) && std::ranges::max(geometry.indices) < count;
}

}  // namespace

bool check_image(Gpu& gpu, const Image& image) {
  const Result<> checked = detail::check_image(image, gpu.max_side());
  if (!checked) gpu.warn(checked.error().message);
  return checked.has_value();
}

template <class Source, class Copy>
template <class Make>
const Copy& AssetCache::Table<Source, Copy>::get(const std::shared_ptr<const Source>& source,
                                                 Make make) {
  Entry& entry = entries[source.get()];
  // A new entry, or one whose address has passed to another asset.
  if (entry.source.expired()) entry = {source, make()};
  return entry.copy;
}

template <class Source, class Copy>
void AssetCache::Table<Source, Copy>::drop_unused() {
  std::erase_if(entries, [](const auto& item) { return item.second.source.expired(); });
}

const GpuGeometry& AssetCache::geometry(const std::shared_ptr<const Geometry>& source) {
  return geometries_.get(source, [&] { return upload(*source); });
}

VkImageView AssetCache::image(const std::shared_ptr<const Image>& source, bool srgb) {
  if (!source) return VK_NULL_HANDLE;
  auto& table = srgb ? srgb_images_ : linear_images_;
  const Texture& texture = table.get(source, [&] { return upload(*source, srgb); });
  return texture ? texture->view : VK_NULL_HANDLE;
}

VkBuffer AssetCache::overlay(const std::shared_ptr<const OverlayMesh>& source) {
  if (!source || (source->lines.size() < 2 && source->triangles.empty())) return VK_NULL_HANDLE;
  return overlays_.get(source, [&] { return upload(*source); })->buffer;
}

void AssetCache::drop_unused() {
  geometries_.drop_unused();
  srgb_images_.drop_unused();
  linear_images_.drop_unused();
  overlays_.drop_unused();
}

GpuGeometry AssetCache::upload(const Geometry& geometry) {
  if (geometry.indices.empty()) return {};
  if (!well_formed(geometry)) {
    gpu_.warn("a mesh was not drawn: its indices or attributes do not match its positions");
    return {};
  }
  if (geometry.positions.size() - 1 > gpu_.limits().maxDrawIndexedIndexValue) {
    gpu_.warn("a mesh was not drawn: it has more vertices than the device can index");
    return {};
  }
  const std::array streams{bytes_of(geometry.positions), bytes_of(geometry.normals),
                           bytes_of(geometry.uv0), bytes_of(geometry.uv1),
                           bytes_of(geometry.colors)};
  constexpr std::array<std::byte, sizeof(glm::vec4)> zeros{};
  GpuGeometry result{.index_offset = zeros.size(), .index_count = count_of(geometry.indices)};
  for (std::size_t index = 0; index < streams.size(); ++index) {
    if (streams[index].empty()) continue;
    result.offsets[index] = result.index_offset;
    result.strides[index] = streams[index].size() / geometry.positions.size();
    result.index_offset += streams[index].size();
  }
  const VkDeviceSize size = result.index_offset + bytes_of(geometry.indices).size();
  if (size > gpu_.max_buffer_size()) {
    gpu_.warn("a mesh was not drawn: it is larger than the device's largest buffer");
    return {};
  }
  result.buffer = gpu_.create_buffer(size, vertex_usage | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                     MemoryKind::DeviceBuffer);
  uploader_.write(*result.buffer, 0, zeros);
  for (std::size_t index = 0; index < streams.size(); ++index) {
    uploader_.write(*result.buffer, result.offsets[index], streams[index]);
  }
  uploader_.write(*result.buffer, result.index_offset, bytes_of(geometry.indices));
  return result;
}

Texture AssetCache::upload(const Image& image, bool srgb) {
  if (!check_image(gpu_, image)) return nullptr;
  const bool coverage = image.format == PixelFormat::Alpha8;
  const VkFormat rgba = srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
  TextureOptions options{.coverage = coverage};
  options.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  for (std::int32_t side = std::max(image.size.x, image.size.y); side > 1; side /= 2) {
    ++options.levels;
  }
  Texture texture =
      gpu_.create_texture({image.size, coverage ? VK_FORMAT_R8_UNORM : rgba}, options);
  uploader_.fill(*texture, image, Alpha::Keep);
  return texture;
}

Buffer AssetCache::upload(const OverlayMesh& mesh) {
  std::vector<GpuLine> joined;
  joined.reserve(mesh.lines.size() / 2);
  for (std::size_t at = 0; at + 1 < mesh.lines.size(); at += 2) {
    const bool continues = at > 0 && mesh.lines[at - 1] == mesh.lines[at];
    joined.push_back({mesh.lines[at], mesh.lines[at + 1], mesh.lines[continues ? at - 2 : at]});
  }
  const auto lines = bytes_of(joined);
  const auto faces = bytes_of(mesh.triangles);
  Buffer buffer =
      gpu_.create_buffer(lines.size() + faces.size(), vertex_usage, MemoryKind::DeviceBuffer);
  uploader_.write(*buffer, 0, lines);
  uploader_.write(*buffer, lines.size(), faces);
  return buffer;
}

}  // namespace zui::render
