#include "compression.hpp"

#include <cstring>
#include <mutex>

#include <fmt/core.h>
#if ZUI_GLTF_DRACO
#include <draco/compression/decode.h>
#endif
#if ZUI_GLTF_MESHOPT
#include <meshoptimizer.h>
#endif

#include "format/extensions.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {

#if ZUI_GLTF_MESHOPT

// meshoptimizer asserts on sizes that it does not accept, so all are checked first.

namespace {

void apply_filter(const Json& extension, std::string& data, std::size_t count, std::size_t stride) {
  const std::string_view filter = text_at(extension, "filter", "NONE");
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
  } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterColor(data.data(), count, stride);
#endif
  } else if (filter != "NONE") {
    refuse(extension, fmt::format("no filter {} takes a stride of {}", in_quotes(filter), stride));
  }
}

std::size_t encode_vertices(std::vector<unsigned char>& out, std::string_view elements,
                            std::size_t stride, [[maybe_unused]] int version) {
  const std::size_t count = elements.size() / stride;
  out.resize(meshopt_encodeVertexBufferBound(count, stride));
#if MESHOPTIMIZER_VERSION >= 1000
  return meshopt_encodeVertexBufferLevel(out.data(), out.size(), elements.data(), count, stride, 2,
                                         version);
#else
  return meshopt_encodeVertexBuffer(out.data(), out.size(), elements.data(), count, stride);
#endif
}

std::size_t encode_indices(std::vector<unsigned char>& out, std::string_view elements,
                           std::size_t stride, bool triangles) {
  // Both extensions need version 1, which is not the default before meshoptimizer 0.23.
  static std::once_flag chosen;
  std::call_once(chosen, meshopt_encodeIndexVersion, 1);
  std::vector<unsigned> indices(elements.size() / stride);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    std::memcpy(&indices[i], elements.data() + i * stride, stride);
  }
  const std::size_t count = indices.size();
  const std::size_t vertices = std::size_t{1} << (8 * stride);
  out.resize(triangles ? meshopt_encodeIndexBufferBound(count, vertices)
                       : meshopt_encodeIndexSequenceBound(count, vertices));
  return triangles ? meshopt_encodeIndexBuffer(out.data(), out.size(), indices.data(), count)
                   : meshopt_encodeIndexSequence(out.data(), out.size(), indices.data(), count);
}

}  // namespace

bool can_decode_meshopt(std::string_view name) {
  return name == meshopt_extension || MESHOPTIMIZER_VERSION >= 1000;
}

void require_meshopt(std::string_view name, const Json& extension) {
  if (can_decode_meshopt(name)) return;
  refuse(extension, fmt::format("this build of ZUI was made without meshoptimizer 1.0 or later, "
                                "which {} needs: it has 0.{}",
                                name, MESHOPTIMIZER_VERSION / 10));
}

std::string decode_meshopt(const Json& extension, std::string_view bytes, std::size_t length) {
  std::string data = decode_meshopt_stream(extension, bytes, length);
  apply_filter(extension, data, size_at(extension, "count"), size_at(extension, "byteStride"));
  return data;
}

std::string encode_meshopt(std::string_view name, const Json& extension,
                           std::string_view elements) {
  const std::size_t stride = size_at(extension, "byteStride");
  const std::string_view mode = text_at(extension, "mode");
  std::vector<unsigned char> out;
  const std::size_t size =
      mode == "ATTRIBUTES"
          ? encode_vertices(out, elements, stride, name == meshopt_extension ? 0 : 1)
          : encode_indices(out, elements, stride, mode == "TRIANGLES");
  if (size == 0) refuse(extension, "the data could not be compressed again");
  return {reinterpret_cast<const char*>(out.data()), size};
}

std::string decode_meshopt_stream(const Json& extension, std::string_view bytes,
                                  std::size_t length) {
  const std::size_t count = size_at(extension, "count");
  const std::size_t stride = size_at(extension, "byteStride");
  if (stride == 0 || stride > 256 || count * stride > length) {
    refuse(extension, "its count and stride do not fit its buffer view");
  }
  const std::string_view mode = text_at(extension, "mode");
  const bool index_stride = stride == 2 || stride == 4;
  const auto* input = reinterpret_cast<const unsigned char*>(bytes.data());
  std::string data(length, '\0');
  int status = 0;
  if (mode == "ATTRIBUTES" && stride % 4 == 0) {
    status = meshopt_decodeVertexBuffer(data.data(), count, stride, input, bytes.size());
  } else if (mode == "TRIANGLES" && index_stride && count % 3 == 0) {
    status = meshopt_decodeIndexBuffer(data.data(), count, stride, input, bytes.size());
  } else if (mode == "INDICES" && index_stride) {
    status = meshopt_decodeIndexSequence(data.data(), count, stride, input, bytes.size());
  } else {
    refuse(extension,
           fmt::format("no mode {} takes {} elements of {} bytes", in_quotes(mode), count, stride));
  }
  if (status != 0) refuse(extension, "the compressed data is damaged");
  return data;
}

#else

bool can_decode_meshopt(std::string_view /*name*/) { return false; }

void require_meshopt(std::string_view name, const Json& extension) {
  refuse(extension,
         fmt::format("this build of ZUI was made without meshoptimizer{}, which {} needs",
                     name == meshopt_extension ? "" : " 1.0 or later", name));
}

std::string decode_meshopt(const Json& extension, std::string_view bytes, std::size_t length) {
  return decode_meshopt_stream(extension, bytes, length);
}

std::string decode_meshopt_stream(const Json& extension, std::string_view /*bytes*/,
                                  std::size_t /*length*/) {
  refuse(extension, "this build of ZUI was made without meshoptimizer");
}

std::string encode_meshopt(std::string_view /*name*/, const Json& extension,
                           std::string_view elements) {
  return decode_meshopt_stream(extension, elements, 0);
}

#endif

#if ZUI_GLTF_DRACO

namespace {

bool is_drawn(std::string_view name) {
  return name == "POSITION" || name == "NORMAL" || name == "TEXCOORD_0" || name == "TEXCOORD_1" ||
         name == "COLOR_0" || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
}

Component component_of(const Json& id, draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return Component::Int8;
    case draco::DT_UINT8: return Component::Uint8;
    case draco::DT_INT16: return Component::Int16;
    case draco::DT_UINT16: return Component::Uint16;
    case draco::DT_UINT32: return Component::Uint32;
    case draco::DT_FLOAT32: return Component::Float;
    default: refuse(id, "names a Draco attribute of a type that glTF lacks");
  }
}

/// Points `elements` at new storage, and returns that for writing.
char* allocate(Elements& elements, const Json& where, Job& job) {
  job.admit_memory(where, elements.count, elements.stride);
  auto storage = std::make_shared<std::string>(elements.count * elements.stride, '\0');
  elements.data = storage->data();
  elements.storage = storage;
  return storage->data();
}

Elements unpack_attribute(const draco::PointCloud& cloud, const Json& id, bool normalized,
                          Job& job) {
  const auto* attribute = cloud.GetAttributeByUniqueId(static_cast<std::uint32_t>(to_size(id)));
  if (!attribute) refuse(id, "names no attribute of the Draco data");
  Elements elements{.count = cloud.num_points(),
                    .component = component_of(id, attribute->data_type()),
                    .width = attribute->num_components(),
                    .normalized = normalized};
  elements.stride = size_of(elements.component) * attribute->num_components();
  char* out = allocate(elements, id, job);
  for (std::uint32_t i = 0; i < cloud.num_points(); ++i) {
    const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
    if (value.value() >= attribute->size()) refuse(id, "the Draco data is damaged");
    std::memcpy(out + i * elements.stride, attribute->GetAddress(value), elements.stride);
  }
  return elements;
}

Elements unpack_faces(const draco::Mesh& mesh, const Json& extension, Job& job) {
  Elements elements{
      .stride = 4, .count = std::size_t{3} * mesh.num_faces(), .component = Component::Uint32};
  char* out = allocate(elements, extension, job);
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
      const std::uint32_t index = corner.value();
      std::memcpy(out, &index, sizeof index);
      out += sizeof index;
    }
  }
  return elements;
}

}  // namespace

DracoMesh decode_draco(const Json& primitive, const Json& extension, Accessors& accessors,
                       Job& job) {
  const Json& declared = object_at(primitive, "attributes");
  // Draco allocates for itself, so the best check beforehand is on the sizes that the file states.
  for (const JsonMember& attribute : declared.members()) {
    const Elements layout = accessors.layout(attribute.value);
    job.admit_memory(extension, layout.count, layout.stride);
  }
  const std::string_view bytes = accessors.view(required_member(extension, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!decoded.ok()) {
    refuse(extension, fmt::format("the Draco data is damaged ({})", decoded.status().error_msg()));
  }
  const draco::PointCloud& cloud = *decoded.value();

  DracoMesh result;
  if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
    result.indices = unpack_faces(*mesh, extension, job);
  }
  for (const auto& [name, id] : object_at(extension, "attributes").members()) {
    const Json* accessor = optional_member(declared, name);
    if (!accessor || !is_drawn(name)) continue;
    const bool normalized = accessors.layout(*accessor).normalized;
    result.attributes.push_back({name, unpack_attribute(cloud, id, normalized, job)});
  }
  return result;
}

#else

DracoMesh decode_draco(const Json& /*primitive*/, const Json& extension, Accessors& /*accessors*/,
                       Job& /*job*/) {
  refuse(extension,
         fmt::format("this build of ZUI was made without Draco, which {} needs", draco_extension));
}

#endif

}  // namespace zui::gltf::detail
