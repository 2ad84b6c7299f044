#include "asset_library.hpp"

#include <algorithm>
#include <array>

#include <zui/fonts/unicode.hpp>
#include <zui/ui/files.hpp>

namespace zui::detail {
namespace {

bool is_asset(std::string_view name, const AssetFormat& format) {
  const std::size_t dot = name.rfind('.');
  return dot != std::string_view::npos &&
         std::ranges::count(format.extensions, folded(name.substr(dot))) != 0;
}

/// Exporters often add their extension to a name that has one, as in "floor.gltf.glb".
std::string name_of(const std::string& place, const AssetFormat& format) {
  std::string name = place.substr(place.rfind('/') + 1);
  while (is_asset(name, format)) name.erase(name.rfind('.'));
  return name;
}

AssetListing list_assets(const std::string& folder, const AssetFormat& format,
                         const std::stop_token& stop) {
  const Result<FoundFiles> found =
      find_files(folder, [&](std::string_view name) { return is_asset(name, format); },
                 {.stop = [&] { return stop.stop_requested(); }});
  if (!found) return {.problem = found.error().message};
  AssetListing listing{.problem = found->complete ? "" : "The folder is too large to show in full"};
  const std::string start = folder.ends_with('/') ? folder : folder + '/';
  for (const std::string& place : found->paths) {
    listing.entries.push_back({start + place, name_of(place, format), place});
  }
  std::vector<std::pair<std::string, AssetEntry>> sorted;
  sorted.reserve(listing.entries.size());
  for (AssetEntry& entry : listing.entries) {
    sorted.emplace_back(folded(entry.name) + '\0' + entry.place, std::move(entry));
  }
  std::ranges::sort(sorted, {}, [](const auto& item) -> auto& { return item.first; });
  for (std::size_t i = 0; i < sorted.size(); ++i) listing.entries[i] = std::move(sorted[i].second);
  return listing;
}

/// A thumbnail shows no more than this of a texture, and a folder's worth must fit in memory.
std::shared_ptr<const Image> shrink(const std::shared_ptr<const Image>& image) {
  constexpr int side = 256;
  const PixelVec from = image->size;
  if (image->format != PixelFormat::Rgba8 || std::max(from.x, from.y) <= side) return image;
  auto small = std::make_shared<Image>(Image{{std::min(from.x, side), std::min(from.y, side)}});
  const auto wide = [](int number) { return static_cast<std::size_t>(number); };
  std::vector<std::array<std::uint32_t, 5>> sums(wide(small->size.x * small->size.y));
  const std::uint8_t* pixel = image->pixels.data();
  for (int y = 0; y < from.y; ++y) {
    const int row = y * small->size.y / from.y * small->size.x;
    for (int x = 0; x < from.x; ++x) {
      auto& sum = sums[wide(row + x * small->size.x / from.x)];
      for (std::size_t channel = 0; channel < 4; ++channel) sum[channel] += *pixel++;
      ++sum[4];
    }
  }
  for (const auto& sum : sums) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      small->pixels.push_back(static_cast<std::uint8_t>(sum[channel] / sum[4]));
    }
  }
  return small;
}

AssetPreview make_preview(Scene scene) {
  AssetPreview preview{.scene = scene.snapshot()};
  preview.bounds = scene.content_bounds();
  auto assets = std::make_shared<SceneAssets>(*preview.scene.assets);
  std::map<const Image*, std::shared_ptr<const Image>> shrunk;
  for (Material& m : assets->materials) {
    for (MaterialTexture* texture :
         {&m.base_color_texture, &m.metallic_roughness_texture, &m.normal_texture,
          &m.occlusion_texture, &m.emissive_texture}) {
      if (!texture->image) continue;
      std::shared_ptr<const Image>& small = shrunk[texture->image.get()];
      if (!small) preview.bytes += (small = shrink(texture->image))->pixels.size();
      texture->image = small;
    }
  }
  constexpr std::size_t vertex_bytes = 48;
  for (const Mesh& mesh : assets->meshes) {
    for (const Primitive& part : mesh.primitives) {
      if (part.geometry) preview.bytes += part.geometry->positions.size() * vertex_bytes;
    }
  }
  preview.bytes += preview.scene.instances.size() * sizeof(MeshInstance);
  preview.scene.assets = std::move(assets);
  // All thumbnails are lit alike.
  preview.scene.lights = nullptr;
  return preview;
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result;
  fold_for_search(text, result);
  return result;
}

void AssetLibrary::show_folder(std::string folder) {
  folder_ = std::move(folder);
  if (!folder_.empty()) folder_ = full_path(folder_);
  listing_.reset();
  previews_.clear();
  ++revision_;
  if (job_) {
    job_->thread.request_stop();
  } else {
    start(std::nullopt);
  }
}

const Result<AssetPreview>* AssetLibrary::preview(std::size_t entry) const {
  const auto found = previews_.find(entry);
  return found == previews_.end() ? nullptr : &found->second.preview;
}

void AssetLibrary::start(std::optional<std::size_t> entry) {
  job_ = std::make_unique<Job>();
  job_->entry = entry;
  const std::string& path = entry && listing_ ? listing_->entries[*entry].path : folder_;
  job_->thread = std::jthread([&job = *job_, &format = format_, path](const std::stop_token& stop) {
    try {
      if (job.entry) {
        job.preview = format.load(path, stop).map(make_preview);
      } else {
        job.listing = list_assets(path, format, stop);
      }
    } catch (const std::exception& error) {
      job.listing.problem = path + ": " + error.what();
      job.preview = fail(job.listing.problem);
    }
    job.done = true;
  });
}

void AssetLibrary::want(std::span<const std::size_t> entries) {
  ++wishes_;
  for (const std::size_t entry : entries) {
    if (const auto found = previews_.find(entry); found != previews_.end()) {
      found->second.wanted_at = wishes_;
    } else if (!job_) {
      start(entry);
    }
  }
  if (job_ && job_->entry && std::ranges::count(entries, *job_->entry) == 0) {
    job_->thread.request_stop();
  }
}

void AssetLibrary::poll() {
  if (!job_ || !job_->done) return;
  const std::unique_ptr<Job> job = std::move(job_);
  if (job->thread.get_stop_token().stop_requested()) {
    if (!listing_) start(std::nullopt);
  } else if (job->entry) {
    previews_[*job->entry] = {std::move(job->preview), wishes_};
    make_room();
  } else {
    listing_ = std::move(job->listing);
    ++revision_;
  }
}

// Forgets those that have been out of view for longest.
void AssetLibrary::make_room() {
  constexpr std::size_t budget = std::size_t{256} << 20U;
  const auto bytes_of = [](const Cached& cached) {
    return cached.preview ? cached.preview->bytes : 0;
  };
  std::size_t bytes = 0;
  for (const auto& [entry, cached] : previews_) bytes += bytes_of(cached);
  while (bytes > budget) {
    const auto oldest = std::ranges::min_element(
        previews_, {}, [](const auto& item) { return item.second.wanted_at; });
    if (oldest->second.wanted_at == wishes_) return;
    bytes -= bytes_of(oldest->second);
    previews_.erase(oldest);
  }
}

}  // namespace zui::detail
