#include "resources.hpp"

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "format/uri.hpp"
#include "image_files.hpp"

namespace zui::gltf::detail {
namespace {

using Origin = Resource::Origin;

constexpr std::string_view buffer_media_type = "application/octet-stream";

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.size() - os::extension_of_path(path).size());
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
  Placer(Draft& draft, const DocumentState& before, const std::string& path, os::NewFiles* files)
      : draft_(draft),
        source_(draft.source),
        before_(before),
        path_(path),
        folder_(path == source_.path ? source_.folder : os::folder_of(path)),
        files_(files),
        image_files_(image_files_of(before)) {}

  PlacedResources place(bool binary) && {
    placed_.image_files = image_files_;
    const bool converts = binary && !source_.binary;
    for (std::size_t i = 0; i < draft_.images.size(); ++i) {
      const Resource& image = draft_.images[i];
      place_image(i, converts || (binary && (image.imported || image.changed)));
    }
    draft_.close_new_data();
    if (binary) {
      placed_.chunk = join_buffers(converts);
    } else {
      for (std::size_t i = 0; i < draft_.buffers.size(); ++i) place_buffer(i);
    }
    return std::move(placed_);
  }

 private:
  void place_image(std::size_t index, bool embed) {
    const Resource& image = draft_.images[index];
    if (image.origin == Origin::None) return;
    Json& json = draft_.json.items("images")[index];
    std::string_view type = media_type_of(image.bytes);
    if (type.empty() && image.imported) type = text_at(json, "mimeType");
    if (embed && !type.empty() && draft_.may_copy(image)) {
      Json media_type{std::string(type)};
      json.erase("uri");
      json["bufferView"] = draft_.add_view(image.bytes);
      json["mimeType"] = std::move(media_type);
    } else if (image.origin != Origin::DataUri) {
      const std::string path = path_for_image(image);
      refer(json, image, path);
      const std::string file = os::join_path(folder_, path);
      placed_.image_files.erase(image.file);
      if (os::follow_links(file) != image.file) placed_.image_files[image.file] = file;
    }
  }

  std::string path_for_image(const Resource& image) {
    const std::string& file = file_of(image, image_files_);
    const bool is_copy = file != image.file;
    if (!is_copy && is_at_home(image) &&
        (image.outside || os::stamp_of(os::join_path(folder_, image.path)))) {
      return image.path;
    }
    const bool was_used_here = is_copy && folder_ == os::folder_of(before_.path);
    if ((was_used_here || image.imported || image.outside) && file.starts_with(folder_) &&
        os::stamp_of(file)) {
      return file.substr(folder_.size());
    }
    if (!draft_.may_copy(image)) return os::relative_path(folder_, image.file);
    return place_file(image.imported ? os::file_name_of(image.path) : image.path, image.bytes);
  }

  void place_buffer(std::size_t index) {
    const Resource& buffer = draft_.buffers[index];
    Json& json = draft_.json.items("buffers")[index];
    if (buffer.origin == Origin::File || buffer.origin == Origin::Chunk) {
      refer(json, buffer, path_for_buffer(index));
    } else if (buffer.changed && files_) {
      // In the document itself, new data is replaced in the same atomic step as what refers to it.
      json["uri"] = make_data_uri(buffer_media_type, buffer.bytes);
    }
  }

  std::string path_for_buffer(std::size_t index) {
    const Resource& buffer = draft_.buffers[index];
    if (buffer.changed || buffer.origin == Origin::Chunk) {
      const std::string name = std::string(without_extension(os::file_name_of(path_))) + ".bin";
      return place_file(name, bytes_of(index));
    }
    if (is_at_home(buffer) && os::file_holds(os::join_path(folder_, buffer.path), buffer.bytes)) {
      return buffer.path;
    }
    const bool is_within = buffer.outside && buffer.file.starts_with(folder_) &&
                           os::file_holds(buffer.file, buffer.bytes);
    if (is_within || !draft_.may_copy(buffer)) return os::relative_path(folder_, buffer.file);
    return place_file(buffer.path, buffer.bytes);
  }

  /// With `embed`, it gathers all that it can into the chunk. Otherwise only new data joins it.
  std::optional<std::string> join_buffers(bool embed) {
    const std::span<Json> buffers = draft_.json.items("buffers");
    std::vector<bool> joins(buffers.size());
    for (std::size_t i = 0; i < buffers.size(); ++i) {
      const Origin origin = draft_.buffers[i].origin;
      joins[i] = origin == Origin::Chunk || origin == Origin::New || (embed && can_join(i));
      if (!joins[i]) place_buffer(i);
    }
    if (!files_ || std::find(joins.begin(), joins.end(), true) == joins.end()) return std::nullopt;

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
      chunk += bytes_of(i);
      if (kept[0].members().empty()) kept[0] = std::move(buffers[i]);
    }
    kept[0].erase("uri");
    if (size_at(kept[0], "byteLength") != chunk.size()) kept[0]["byteLength"] = chunk.size();
    draft_.json["buffers"] = std::move(kept);
    for (Json& view : draft_.json.items("bufferViews")) {
      move_range(view, places);
      if (meshopt_of(view)) move_range(view["extensions"][meshopt_name_in(view)], places);
    }
    return chunk;
  }

  std::string_view bytes_of(std::size_t buffer) const {
    const Json& json = draft_.json.items("buffers")[buffer];
    return draft_.buffers[buffer].bytes.substr(0, size_at(json, "byteLength"));
  }

  /// Only the first buffer's own properties and index survive a merge.
  bool can_join(std::size_t buffer) {
    const Json& json = draft_.json.items("buffers")[buffer];
    if (draft_.buffers[buffer].origin == Origin::None || meshopt_of(json)) return false;
    const bool stays_apart = draft_.keep_indices || json.find("extras") || json.find("extensions");
    return (buffer == 0 || !stays_apart) && draft_.may_copy(draft_.buffers[buffer]);
  }

  /// Whether its URI leads from the new place where it did from the old.
  bool is_at_home(const Resource& resource) const {
    return !resource.imported && folder_ == source_.folder;
  }

  void refer(Json& json, const Resource& resource, const std::string& path) {
    if (files_ && is_on_a_share(path)) {
      refuse(fmt::format("{} is on a network share; copy it along, or save on that share",
                         in_quotes(path)));
    }
    // A URI has no backslashes, but a save in place changes nothing unasked.
    const bool mends =
        path_ != source_.path && text_at(json, "uri").find('\\') != std::string_view::npos;
    if (resource.imported || path != resource.path || mends) json["uri"] = uri_of_path(path);
    const std::string file = os::join_path(folder_, path);
    placed_.files.insert(os::follow_links(file).value_or(file));
  }

  /// Finds or writes these bytes within the folder, under a name as near `wanted` as is free.
  std::string place_file(std::string wanted, std::string_view bytes) {
    if (os::leaves_folder(wanted) || wanted.find("../") != std::string_view::npos) {
      wanted = os::usable_name(os::file_name_of(wanted));
    }
    std::string name = wanted;
    for (int attempt = 2; files_; ++attempt) {
      const std::string path = os::join_path(folder_, name);
      if (path != path_ && os::file_holds(path, bytes)) break;
      if (path != path_ && !os::name_is_taken(path)) {
        const Result<> added = files_->add(path, bytes);
        if (!added) refuse(fmt::format("{}: {}", in_quotes(name), added.error().message));
        break;
      }
      name =
          fmt::format("{}-{}{}", without_extension(wanted), attempt, os::extension_of_path(wanted));
    }
    return name;
  }

  Draft& draft_;
  const Source& source_;
  const DocumentState& before_;
  const std::string& path_;
  std::string folder_;
  os::NewFiles* files_;
  ImageFiles image_files_;
  PlacedResources placed_;
};

}  // namespace

PlacedResources place_resources(Draft& draft, const DocumentState& before, const std::string& path,
                                bool binary, os::NewFiles* files) {
  return Placer(draft, before, path, files).place(binary);
}

}  // namespace zui::gltf::detail
