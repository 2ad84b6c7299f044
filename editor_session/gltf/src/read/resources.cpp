#include "resources.hpp"

#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

using Origin = Resource::Origin;

/// Null when the URI names no file that exists.
const std::string* first_existing(const std::string& folder,
                                  const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (os::stamp_of(os::join_path(folder, path))) return &path;
  }
  return nullptr;
}

/// A document that is opened through a link may have its files beside the link or beside itself.
std::string choose_folder(const Source& source) {
  std::string folder(os::folder_of(source.path));
  const std::string real_folder(os::folder_of(os::follow_links(source.path).value_or(source.path)));
  if (real_folder == folder) return folder;
  for (const char* table : {"buffers", "images"}) {
    for (const Json& item : objects_at(source.json, table)) {
      const std::string_view uri = text_at(item, "uri");
      if (uri.empty() || is_data_uri(uri)) continue;
      return first_existing(folder, paths_of_uri(uri)) ? folder : real_folder;
    }
  }
  return folder;
}

class Fetcher {
 public:
  Fetcher(const std::string& folder, Job& job) : folder_(folder), job_(job) {}

  /// Refuses files that are too large together, before any is read.
  void expect(const Json& item) {
    if (optional_member(item, "bufferView")) return;
    const Resource place = locate(item);
    const std::optional<os::FileStamp> stamp = os::stamp_of(place.file);
    if (!stamp || !expected_.insert(place.path).second) return;
    job_.admit_file(item, stamp->size);
    job_.check_room(item, expected_bytes_ += stamp->size);
  }

  /// `label` names the item in warnings.
  Result<Resource> fetch(const Json& item, std::string_view label) {
    const std::string_view uri = text_at(item, "uri");
    if (is_data_uri(uri)) return decode(item, uri);
    const Resource place = locate(item);
    if (place.file.empty()) return fail(fmt::format("{} is not a local file", in_quotes(uri)));
    const std::string& path = place.path;

    Resource& file = files_[path];
    if (file.storage) return file;
    file = place;
    const auto admit = [&](std::uint64_t size) {
      job_.admit_file(item, size);
      job_.admit_memory(item, size);
    };
    auto contents =
        os::read_file(os::join_path(folder_, path), admit, [&] { job_.check_cancel(); });
    if (!contents) return fail(fmt::format("{}: {}", in_quotes(path), contents.error().message));
    file.origin = Origin::File;
    file.storage = std::make_shared<const std::string>(std::move(contents->bytes));
    file.bytes = *file.storage;
    file.stamp = contents->stamp;
    if (file.outside) {
      job_.warn(fmt::format("{}: {} is outside the document's folder", label, in_quotes(path)));
    }
    return file;
  }

  /// Where the item's file is, or would be. It has no bytes.
  Resource locate(const Json& item) const {
    const std::string_view uri = text_at(item, "uri");
    if (uri.empty() || is_data_uri(uri)) return {};
    const std::vector<std::string> paths = paths_of_uri(uri);
    if (paths.empty()) return {};
    const std::string* existing = first_existing(folder_, paths);
    Resource resource{.path = existing ? *existing : paths.front()};
    const std::string written = os::join_path(folder_, resource.path);
    const Result<std::string> real = os::follow_links(written);
    resource.file = real.value_or(written);
    resource.outside = real ? !real->starts_with(folder_) : os::leaves_folder(resource.path);
    return resource;
  }

 private:
  Result<Resource> decode(const Json& item, std::string_view uri) {
    job_.admit_memory(item, uri.size() / 4, 3);
    std::optional<std::string> bytes = decode_data_uri(uri);
    if (!bytes) return fail("the data URI is malformed");
    const auto storage = std::make_shared<const std::string>(std::move(*bytes));
    return Resource{Origin::DataUri, storage, *storage};
  }

  const std::string& folder_;
  Job& job_;
  std::unordered_map<std::string, Resource> files_;
  std::unordered_set<std::string> expected_;
  std::uint64_t expected_bytes_ = 0;
};

Resource read_buffer(const Json& buffer, std::size_t index, const Resource& chunk,
                     Fetcher& fetcher) {
  const std::size_t length = size_at(buffer, "byteLength");
  // A buffer with no data is a fault only once it is read, since an extension may stand in for it.
  Resource resource = index == 0 ? chunk : Resource();
  if (const Json* uri = optional_member(buffer, "uri")) {
    Result<Resource> fetched = fetcher.fetch(buffer, fmt::format("buffers[{}]", index));
    const Json* meshopt = meshopt_of(buffer);
    if (!fetched && !(meshopt && flag_at(*meshopt, "fallback"))) {
      refuse(*uri, fetched.error().message);
    }
    resource = fetched.value_or(Resource());
  }
  if (resource.origin != Origin::None && resource.bytes.size() < length) {
    const std::string name = resource.path.empty() ? "the data" : in_quotes(resource.path);
    refuse(buffer, fmt::format("{} is truncated: it has {} of its {} bytes", name,
                               resource.bytes.size(), length));
  }
  return resource;
}

}  // namespace

void read_resources(Source& source, const Resource& chunk, Job& job) {
  source.folder = choose_folder(source);
  Fetcher fetcher(source.folder, job);
  const std::span<const Json> buffers = objects_at(source.json, "buffers");
  const std::span<const Json> images = objects_at(source.json, "images");
  const std::size_t total = buffers.size() + images.size();
  for (const auto items : {buffers, images}) {
    for (const Json& item : items) fetcher.expect(item);
  }
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    job.advance(i, total);
    source.buffers.push_back(read_buffer(buffers[i], i, chunk, fetcher));
  }
  source.images.resize(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) {
    job.advance(buffers.size() + i, total);
    if (optional_member(images[i], "bufferView")) continue;
    const std::string label = fmt::format("images[{}]", i);
    Result<Resource> image = optional_member(images[i], "uri") ? fetcher.fetch(images[i], label)
                                                               : fail("it has no data");
    if (image) {
      source.images[i] = std::move(*image);
    } else {
      source.images[i] = fetcher.locate(images[i]);
      job.warn(fmt::format("{}: {}; a placeholder is shown", label, image.error().message));
    }
  }
}

}  // namespace zui::gltf::detail
