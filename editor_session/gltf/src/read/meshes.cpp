#include "meshes.hpp"

#include <unordered_map>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "geometry.hpp"

namespace zui::gltf::detail {
namespace {

std::vector<double> read_weights(const Json& holder) {
  std::vector<double> weights(array_at(holder, "weights").size());
  if (!weights.empty()) read_numbers(*holder.find("weights"), weights);
  return weights;
}

struct Shape {
  std::shared_ptr<const Geometry> geometry{};
  Bounds bounds{};
};

Shape make_shape(Geometry geometry) {
  Bounds bounds;
  for (const glm::vec3& position : geometry.positions) bounds.add(glm::dvec3(position));
  return {std::make_shared<const Geometry>(std::move(geometry)), bounds};
}

void add_primitive(Mesh& mesh, const Shape& shape, MaterialId material) {
  if (shape.geometry->indices.empty()) return;
  mesh.primitives.push_back({shape.geometry, material});
  mesh.bounds.add(shape.bounds);
}

class MeshReader {
 public:
  MeshReader(const Json& root, Accessors& accessors, Job& job)
      : meshes_(objects_at(root, "meshes")),
        material_count_(objects_at(root, "materials").size()),
        accessors_(accessors),
        job_(job) {}

  std::span<const Json> meshes() const { return meshes_; }

  Mesh read(std::size_t index, std::span<const double> weights) {
    Mesh mesh{.name = std::string(text_at(meshes_[index], "name"))};
    const std::span<const Json> primitives = objects_at(meshes_[index], "primitives");
    job_.admit_memory(meshes_[index], primitives.size(), sizeof(Primitive));
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      job_.check_cancel();
      Shape& shape = shapes_[key_of(primitives[i], weights)];
      if (!shape.geometry) {
        const std::string label = fmt::format("meshes[{}].primitives[{}]", index, i);
        shape = make_shape(read_geometry(primitives[i], weights, label, accessors_, job_));
      }
      const auto material = index_at(primitives[i], "material", "materials", material_count_);
      add_primitive(mesh, shape,
                    material ? static_cast<MaterialId>(*material) : MaterialId::Default);
    }
    return mesh;
  }

  Mesh repeat(const Mesh& single, const Json& instancing, std::size_t node) {
    const std::optional<std::size_t> listed = instance_count(instancing, accessors_);
    if (!listed) return single;
    std::size_t bytes = 0;
    for (const Primitive& primitive : single.primitives) bytes += bytes_in(*primitive.geometry);
    const std::size_t count = job_.admit_instances(*listed, bytes);
    if (count < *listed) {
      job_.warn(
          fmt::format("nodes[{}]: only {} of its {} instances are drawn; all are kept in the file",
                      node, count, *listed));
    }
    if (count == 0) return {.name = single.name};
    Mesh mesh{.name = single.name};
    for (const Primitive& primitive : single.primitives) {
      Geometry copies = repeat_geometry(*primitive.geometry, instancing, count, accessors_, job_);
      add_primitive(mesh, make_shape(std::move(copies)), primitive.material);
    }
    return mesh;
  }

 private:
  /// Primitives that differ only in their material share their geometry.
  static std::string key_of(const Json& primitive, std::span<const double> weights) {
    Json key = primitive;
    key.erase("material");
    key["weights"] = from_doubles(weights);
    return write_json(key, {.indent = ""});
  }

  std::span<const Json> meshes_;
  std::size_t material_count_;
  Accessors& accessors_;
  Job& job_;
  std::unordered_map<std::string, Shape> shapes_;
};

}  // namespace

std::vector<Mesh> read_meshes(Source& source, Accessors& accessors, Job& job) {
  MeshReader reader(source.json, accessors, job);
  const std::size_t count = reader.meshes().size();
  std::vector<Mesh> meshes;
  for (std::size_t i = 0; i < count; ++i) {
    job.advance(i, count);
    meshes.push_back(reader.read(i, read_weights(reader.meshes()[i])));
  }

  const std::span<const Json> nodes = source.json.items("nodes");
  source.node_meshes.assign(nodes.size(), MeshId::None);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const auto index = index_at(nodes[node], "mesh", "meshes", count);
    if (!index || !source.shown[node]) continue;
    source.node_meshes[node] = static_cast<MeshId>(*index);
    const std::vector<double> weights = read_weights(nodes[node]);
    const Json* instancing = extension_of(nodes[node], instancing_extension);
    if (weights.empty() && !instancing) continue;
    Mesh own = weights.empty() ? meshes[*index] : reader.read(*index, weights);
    source.node_meshes[node] = static_cast<MeshId>(meshes.size());
    meshes.push_back(instancing ? reader.repeat(own, *instancing, node) : std::move(own));
  }
  return meshes;
}

}  // namespace zui::gltf::detail
