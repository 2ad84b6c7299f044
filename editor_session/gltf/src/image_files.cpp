#include "image_files.hpp"

#include <zui/gltf/gltf.hpp>

#include "format/image_codecs.hpp"

namespace zui::gltf::detail {

ImageFiles image_files_of(const DocumentState& state) {
  ImageFiles files = state.imported_image_files;
  const std::vector<Resource>& images = state.source->images;
  for (std::size_t i = 0; i < std::min(images.size(), state.image_paths.size()); ++i) {
    if (images[i].file.empty() || state.image_paths[i].empty()) continue;
    files[images[i].file] = os::join_path(os::folder_of(state.path), state.image_paths[i]);
  }
  return files;
}

void set_image_files(DocumentState& state, ImageFiles files) {
  const std::vector<Resource>& images = state.source->images;
  state.image_paths.assign(images.size(), {});
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (const auto found = files.find(images[i].file); found != files.end()) {
      state.image_paths[i] = found->second;
    }
  }
  for (const Resource& image : images) files.erase(image.file);
  state.imported_image_files = std::move(files);
}

const std::string& file_of(const Resource& image, const ImageFiles& files) {
  const auto found = files.find(image.file);
  return found == files.end() ? image.file : found->second;
}

Resource as_on_disk(Resource image, const ImageFiles& files) {
  const std::string& file = file_of(image, files);
  const std::optional<os::FileStamp> stamp = os::stamp_of(file);
  if (!stamp || stamp == image.stamp || stamp->size > Limits().file_bytes) return image;
  // Whether it is an outside file was judged where it led then.
  if (file == image.file && os::follow_links(file) != file) return image;
  Result<os::FileContents> contents = os::read_file(file, [](std::uint64_t) {}, [] {});
  if (!contents || contents->bytes == image.bytes) return image;
  const bool was_picture = image.bytes.empty() || !media_type_of(image.bytes).empty();
  if (contents->bytes.empty() || (was_picture && media_type_of(contents->bytes).empty())) {
    return image;
  }
  if (image.origin == Resource::Origin::None) image.origin = Resource::Origin::File;
  image.storage = std::make_shared<const std::string>(std::move(contents->bytes));
  image.bytes = *image.storage;
  return image;
}

}  // namespace zui::gltf::detail
