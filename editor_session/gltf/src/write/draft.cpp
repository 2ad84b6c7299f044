#include "draft.hpp"

#include <utility>

namespace zui::gltf::detail {

std::size_t Draft::add_view(std::string_view bytes, int target) {
  if (new_buffer == no_node) new_buffer = add_buffer(Json::Object(), {Resource::Origin::New});
  new_data.resize((new_data.size() + 3) / 4 * 4);
  Json view;
  view["buffer"] = new_buffer;
  view["byteOffset"] = new_data.size();
  view["byteLength"] = bytes.size();
  if (target != 0) view["target"] = target;
  new_data += bytes;
  return json["bufferViews"].append(std::move(view));
}

void Draft::close_new_data() {
  if (new_buffer == no_node) return;
  json.items("buffers")[new_buffer]["byteLength"] = new_data.size();
  buffers[std::exchange(new_buffer, no_node)].replace_bytes(std::exchange(new_data, {}));
}

std::size_t Draft::add_buffer(Json buffer, Resource bytes) {
  buffers.push_back(std::move(bytes));
  return json["buffers"].append(std::move(buffer));
}

std::size_t Draft::add_image(Json image, Resource bytes) {
  images.push_back(std::move(bytes));
  return json["images"].append(std::move(image));
}

bool Draft::may_copy(const Resource& resource) {
  if (!resource.outside) return true;
  if (copies_all) copied.insert(resource.file);
  if (copied.contains(resource.file)) return true;
  withheld.insert(resource.file);
  return false;
}

}  // namespace zui::gltf::detail
