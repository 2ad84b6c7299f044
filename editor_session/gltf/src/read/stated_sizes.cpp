#include "stated_sizes.hpp"

#include <array>
#include <set>

#include "compression.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "images.hpp"
#include "materials.hpp"

namespace zui::gltf::detail {
namespace {

class Estimate {
 public:
  Estimate(const Source& source, Accessors& accessors, Job& job)
      : source_(source), accessors_(accessors), job_(job) {}

  void add_primitive(const Json& primitive) {
    const Json& attributes = object_at(primitive, "attributes");
    const Json* position = optional_member(attributes, "POSITION");
    if (!position) return;
    const Json* indices = optional_member(primitive, "indices");
    const std::size_t vertices = accessors_.layout(*position).count;
    const std::size_t corners = indices ? accessors_.layout(*indices).count : vertices;
    // Primitives that are alike share their geometry.
    if (!seen_.emplace(to_size(*position), indices ? to_size(*indices) : no_node).second) return;
    add(primitive, std::uint64_t{4} * corners);
    if (indices) add_view_of(*indices);
    constexpr std::array<std::pair<std::string_view, std::uint64_t>, 5> drawn{
        {{"POSITION", 12}, {"NORMAL", 12}, {"TEXCOORD_0", 8}, {"TEXCOORD_1", 8}, {"COLOR_0", 16}}};
    for (const auto& [name, size] : drawn) {
      const Json* accessor = optional_member(attributes, name);
      if (!accessor) continue;
      add_view_of(*accessor);
      // With fewer corners than vertices, only the vertices that they use are kept.
      if (!indices || corners / 3 * 3 >= vertices) add(primitive, size * (vertices / 3 * 3));
    }
  }

  void add_image(std::size_t index) {
    const Json& json = source_.json.items("images")[index];
    const std::optional<PixelVec> size = size_of_image(bytes_of_image(source_, index, accessors_));
    if (!size) return;
    const auto width = static_cast<std::uint32_t>(size->x);
    const auto height = static_cast<std::uint32_t>(size->y);
    job_.check_image_sides(json, width, height);
    add(json, std::uint64_t{4} * width * height);
  }

 private:
  void add(const Json& where, std::uint64_t bytes) { job_.check_room(where, total_ += bytes); }

  void add_view_of(const Json& index) {
    const std::span<const Json> accessors = source_.json.items("accessors");
    const Json& accessor = accessors[to_index(index, "accessors", accessors.size())];
    const std::size_t number = size_at(accessor, "bufferView", no_node);
    if (number == no_node || !views_.insert(number).second) return;
    const Json& view = source_.json.items("bufferViews")[number];
    if (meshopt_of(view) && can_decode_meshopt(meshopt_name_in(view))) {
      add(view, size_at(view, "byteLength"));
    }
  }

  const Source& source_;
  Accessors& accessors_;
  Job& job_;
  std::uint64_t total_ = 0;
  std::set<std::pair<std::size_t, std::size_t>> seen_;
  std::set<std::size_t> views_;
};

}  // namespace

void check_stated_sizes(const Source& source, Accessors& accessors, Job& job) {
  Estimate estimate(source, accessors, job);
  for (const Json& mesh : objects_at(source.json, "meshes")) {
    for (const Json& primitive : objects_at(mesh, "primitives")) estimate.add_primitive(primitive);
  }
  const std::vector<bool> drawn = drawn_images(source);
  for (std::size_t image = 0; image < drawn.size(); ++image) {
    if (drawn[image]) estimate.add_image(image);
  }
}

}  // namespace zui::gltf::detail
