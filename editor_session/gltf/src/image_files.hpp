#pragma once

#include "source.hpp"

// An image follows the file that the document refers to now, which after a Save As is the copy.

namespace zui::gltf::detail {

ImageFiles image_files_of(const DocumentState& state);
void set_image_files(DocumentState& state, ImageFiles files);

/// The absolute path of the image's file now, or empty if it has never had one.
const std::string& file_of(const Resource& image, const ImageFiles& files);
/// The image with the bytes that its file has now. It stays as it is if those cannot be read, or
/// are no picture.
Resource as_on_disk(Resource image, const ImageFiles& files);

}  // namespace zui::gltf::detail
