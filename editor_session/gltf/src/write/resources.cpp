#include "resources.hpp"

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

using Origin = Resource::Origin;

constexpr std::string_view buffer_media_type = "application/octet-stream";

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.size() - extension_of_path(path).size());
}

/// Where a buffer's bytes are after the save.
struct BufferPlace {
  std::size_t buffer = 0;
  std::size_t offset = 0;
};

void move_range(Json& range, const std::vector<BufferPlace>& places) {
  const std::size_t buffer = size_at(range, "buffer");
  const BufferPlace place = places[buffer];
  if (place.buffer != buffer) range["buffer"] = place.buffer;
  if (place.offset != 0) range["byteOffset"] = size_at(range, "byteOffset", 0) + place.offset;
}

class Placer {
 public:
  Placer(Draft& draft, const DocumentState& before, const std::string& path, NewFiles& files)
      : draft_(draft),
        source_(draft.source),
        before_(before),
        path_(path),
        folder_(path == source_.path ? source_.folder : folder_of(path)),
        files_(files) {}

  /// Returns the path of each image that stays a file.
  std::vector<std::string> place_images(bool embed) {
    std::vector<std::string> paths(source_.images.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const Resource& image = source_.images[i];
      Json& json = draft_.json.items("images")[i];
      const std::string_view type = media_type_of(image.bytes);
      if (embed && !type.empty()) {
        json.erase("uri");
        json["bufferView"] = draft_.add_view(image.bytes);
        json["mimeType"] = std::string(type);
      } else if (image.origin == Origin::File) {
        paths[i] = place_image_file(i);
        if (paths[i] != image.path) json["uri"] = uri_of_path(paths[i]);
      }
    }
    return paths;
  }

  /// Beside a .gltf they are files. One that lies within the folder already is used where it is.
  void place_imported_images(bool embed) {
    for (const ImportedImage& image : draft_.imported_images) {
      Json& json = draft_.json.items("images")[image.index];
      json["mimeType"] = std::string(image.media_type);
      if (embed) {
        json["bufferView"] = draft_.add_view(image.bytes);
        continue;
      }
      std::string_view wanted = image.path;
      if (wanted.starts_with(folder_)) wanted.remove_prefix(folder_.size());
      json["uri"] = uri_of_path(place_file(wanted, image.bytes));
    }
  }

  void place_text_buffers() {
    for (std::size_t i = 0; i < source_.buffers.size(); ++i) place_outside(i);
    if (draft_.new_data.empty()) return;
    // In the document itself, new data is replaced in the same atomic step as what refers to it.
    draft_.json["buffers"].append(new_buffer());
    draft_.json.items("buffers").back()["uri"] = make_data_uri(buffer_media_type, draft_.new_data);
  }

  /// `embed` gathers all that it can into the chunk. Otherwise only new data joins it.
  std::optional<std::string> place_binary_buffers(bool embed) {
    const std::size_t loaded = source_.buffers.size();
    if (!draft_.new_data.empty()) draft_.json["buffers"].append(new_buffer());
    const std::span<Json> buffers = draft_.json.items("buffers");
    std::vector<bool> joins(buffers.size(), true);
    for (std::size_t i = 0; i < loaded; ++i) {
      joins[i] = source_.buffers[i].origin == Origin::Chunk || (embed && can_join(i));
      if (!joins[i]) place_outside(i);
    }
    if (std::find(joins.begin(), joins.end(), true) == joins.end()) return std::nullopt;

    std::string chunk;
    std::vector<BufferPlace> places;
    Json::Array kept(1);
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      if (!joins[i]) {
        places.push_back({.buffer = kept.size()});
        kept.push_back(std::move(buffers[i]));
        continue;
      }
      chunk.resize((chunk.size() + 3) / 4 * 4);
      places.push_back({.offset = chunk.size()});
      chunk += i < loaded ? bytes_of(i) : draft_.new_data;
      if (kept[0].members().empty()) kept[0] = std::move(buffers[i]);
    }
    kept[0].erase("uri");
    if (size_at(kept[0], "byteLength") != chunk.size()) kept[0]["byteLength"] = chunk.size();
    draft_.json["buffers"] = std::move(kept);
    for (Json& view : draft_.json.items("bufferViews")) {
      move_range(view, places);
      if (extension_of(view, meshopt_extension)) {
        move_range(view["extensions"][meshopt_extension], places);
      }
    }
    return chunk;
  }

 private:
  std::string_view bytes_of(std::size_t buffer) const {
    const Json& json = source_.json.items("buffers")[buffer];
    return source_.buffers[buffer].bytes.substr(0, size_at(json, "byteLength"));
  }

  Json new_buffer() const {
    Json buffer;
    buffer["byteLength"] = draft_.new_data.size();
    return buffer;
  }

  /// Only the first buffer's own properties and index survive a merge.
  bool can_join(std::size_t buffer) const {
    const Json& json = source_.json.items("buffers")[buffer];
    if (source_.buffers[buffer].origin == Origin::None || extension_of(json, meshopt_extension)) {
      return false;
    }
    return buffer == 0 || !(draft_.keep_indices || json.find("extras") || json.find("extensions"));
  }

  void place_outside(std::size_t index) {
    const Resource& buffer = source_.buffers[index];
    std::string path;
    if (buffer.origin == Origin::Chunk) {
      path =
          place_file(std::string(without_extension(file_name_of(path_))) + ".bin", bytes_of(index));
    } else if (buffer.origin == Origin::File) {
      const bool in_place =
          folder_ == source_.folder && file_holds(join_path(folder_, buffer.path), buffer.bytes);
      path = in_place ? buffer.path : place_file(buffer.path, buffer.bytes);
    }
    if (path != buffer.path) draft_.json.items("buffers")[index]["uri"] = uri_of_path(path);
  }

  /// An image that the document already uses is left alone, even if it has been repainted since.
  std::string place_image_file(std::size_t index) {
    const Resource& image = source_.images[index];
    if (folder_ == source_.folder && stamp_of(join_path(folder_, image.path))) return image.path;
    if (folder_ == folder_of(before_.path) && index < before_.image_paths.size()) {
      const std::string& last = before_.image_paths[index];
      if (!last.empty() && stamp_of(join_path(folder_, last))) return last;
    }
    return place_file(image.path, image.bytes);
  }

  /// Finds or writes these bytes within the folder, under a name as near `wanted` as is free.
  std::string place_file(std::string_view wanted, std::string_view bytes) {
    if (leaves_folder(wanted) || wanted.find("../") != std::string_view::npos) {
      wanted = file_name_of(wanted);
    }
    std::string name(wanted);
    for (int attempt = 2;; ++attempt) {
      const std::string path = join_path(folder_, name);
      if (path != path_ && file_holds(path, bytes)) return name;
      if (path != path_ && !name_is_taken(path)) {
        const Result<> added = files_.add(path, bytes);
        if (!added) refuse(fmt::format("{}: {}", in_quotes(name), added.error().message));
        return name;
      }
      name = fmt::format("{}-{}{}", without_extension(wanted), attempt, extension_of_path(wanted));
    }
  }

  Draft& draft_;
  const Source& source_;
  const DocumentState& before_;
  const std::string& path_;
  std::string folder_;
  NewFiles& files_;
};

}  // namespace

PlacedResources place_resources(Draft& draft, const DocumentState& before, const std::string& path,
                                bool binary, NewFiles& files) {
  Placer placer(draft, before, path, files);
  const bool embed = binary && !draft.source.binary;
  PlacedResources placed{.image_paths = placer.place_images(embed)};
  placer.place_imported_images(binary);
  if (binary) {
    placed.chunk = placer.place_binary_buffers(embed);
  } else {
    placer.place_text_buffers();
  }
  return placed;
}

}  // namespace zui::gltf::detail
