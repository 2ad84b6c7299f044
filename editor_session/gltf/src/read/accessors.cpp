#include "accessors.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "compression.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "source.hpp"

namespace zui::gltf::detail {
namespace {

/// Stands behind an accessor with no buffer view. It is as long as the largest element.
constexpr std::array<char, 64> zeros{};

template <class T>
T read_at(const char* data, int index = 0) {
  T value{};
  std::memcpy(&value, data + sizeof(T) * static_cast<std::size_t>(index), sizeof(T));
  return value;
}

template <class T>
glm::vec4 read_vector(const char* data, int width, bool normalized) {
  glm::vec4 vector{0};
  for (int i = 0; i < std::min(width, 4); ++i) {
    const auto value = static_cast<float>(read_at<T>(data, i));
    constexpr auto most = static_cast<float>(std::numeric_limits<T>::max());
    vector[i] = normalized ? std::max(value / most, -1.0F) : value;
  }
  return vector;
}

Component read_component(const Json& object) {
  const std::size_t code = size_at(object, "componentType");
  if (code < 5120 || code > 5126 || code == 5124) {
    refuse(*object.find("componentType"), fmt::format("{} is not a component type", code));
  }
  return static_cast<Component>(code);
}

/// The bytes of a packed element without the padding of its last column, which a file may leave
/// out.
std::size_t unpadded_size(const Elements& packed) {
  const std::size_t size = size_of(packed.component);
  if (packed.stride == size * static_cast<std::size_t>(packed.width)) return packed.stride;
  const std::size_t side = packed.width == 4 ? 2 : 3;
  return packed.stride - packed.stride / side + side * size;
}

}  // namespace

Elements read_layout(const Json& accessor) {
  struct Shape {
    std::string_view name;
    std::size_t rows;
    std::size_t columns;
  };
  static constexpr std::array<Shape, 7> shapes{{{"SCALAR", 1, 1},
                                                {"VEC2", 2, 1},
                                                {"VEC3", 3, 1},
                                                {"VEC4", 4, 1},
                                                {"MAT2", 2, 2},
                                                {"MAT3", 3, 3},
                                                {"MAT4", 4, 4}}};
  const Json& type = required_member(accessor, "type");
  const auto shape = std::ranges::find(shapes, text_at(accessor, "type"), &Shape::name);
  if (shape == shapes.end()) refuse(type, "is not an accessor type");
  const std::size_t count = size_at(accessor, "count");
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    refuse(*accessor.find("count"), "is too large");
  }
  const Component component = read_component(accessor);
  const std::size_t column = shape->rows * size_of(component);
  return {.stride = shape->columns == 1 ? column : (column + 3) / 4 * 4 * shape->columns,
          .count = count,
          .component = component,
          .width = static_cast<int>(shape->rows * shape->columns),
          .normalized = flag_at(accessor, "normalized")};
}

std::size_t size_of(Component component) {
  return component <= Component::Uint8 ? 1 : component <= Component::Uint16 ? 2 : 4;
}

glm::vec4 Elements::vector(std::size_t element) const {
  const char* at = data + element * stride;
  switch (component) {
    case Component::Int8: return read_vector<std::int8_t>(at, width, normalized);
    case Component::Uint8: return read_vector<std::uint8_t>(at, width, normalized);
    case Component::Int16: return read_vector<std::int16_t>(at, width, normalized);
    case Component::Uint16: return read_vector<std::uint16_t>(at, width, normalized);
    case Component::Uint32: return read_vector<std::uint32_t>(at, width, normalized);
    case Component::Float: break;
  }
  return read_vector<float>(at, width, false);
}

std::uint32_t Elements::index(std::size_t element) const {
  const char* at = data + element * stride;
  if (component == Component::Uint8) return read_at<std::uint8_t>(at);
  if (component == Component::Uint16) return read_at<std::uint16_t>(at);
  return read_at<std::uint32_t>(at);
}

bool Elements::holds_indices() const {
  return width == 1 && (component == Component::Uint8 || component == Component::Uint16 ||
                        component == Component::Uint32);
}

Accessors::Accessors(const Source& source, Job& job)
    : source_(source),
      job_(job),
      buffers_json_(objects_at(source.json, "buffers")),
      views_json_(objects_at(source.json, "bufferViews")),
      accessors_json_(objects_at(source.json, "accessors")),
      elements_(accessors_json_.size()) {
  for (const Json& view : views_json_) {
    check_range(view);
    if (const Json* meshopt = meshopt_of(view)) check_range(*meshopt);
    const std::size_t stride = size_at(view, "byteStride", 0);
    if (stride > 252) refuse(*view.find("byteStride"), "must be at most 252");
    views_.push_back({.length = size_at(view, "byteLength"), .stride = stride});
  }
  for (const Json& accessor : accessors_json_) {
    const Elements layout = read_layout(accessor);
    if (optional_member(accessor, "bufferView")) check_fit(accessor, layout, true);
  }
}

void Accessors::check_range(const Json& range) const {
  const std::size_t buffer =
      to_index(required_member(range, "buffer"), "buffers", buffers_json_.size());
  const std::size_t end = size_at(range, "byteOffset", 0) + size_at(range, "byteLength");
  const std::size_t length = size_at(buffers_json_[buffer], "byteLength");
  if (end > length) {
    refuse(range, fmt::format("ends at byte {}, but buffers[{}] has only {}", end, buffer, length));
  }
}

std::string_view Accessors::bytes_of(const Json& range) const {
  const std::size_t buffer = size_at(range, "buffer");
  if (source_.buffers[buffer].origin == Resource::Origin::None) {
    refuse(buffers_json_[buffer], "has no data: there is neither a \"uri\" nor a binary chunk");
  }
  return source_.buffers[buffer].bytes.substr(size_at(range, "byteOffset", 0),
                                              size_at(range, "byteLength"));
}

void Accessors::check_fit(const Json& user, const Elements& packed, bool strided) const {
  const std::size_t size = packed.stride;
  const std::size_t index =
      to_index(required_member(user, "bufferView"), "bufferViews", views_.size());
  const View& view = views_[index];
  const std::size_t stride = strided && view.stride > 0 ? view.stride : size;
  if (stride < size) {
    refuse(user, fmt::format("has elements of {} bytes, but bufferViews[{}] has a stride of {}",
                             size, index, stride));
  }
  const std::size_t length =
      packed.count == 0 ? 0 : (packed.count - 1) * stride + unpadded_size(packed);
  const std::size_t end = size_at(user, "byteOffset", 0) + length;
  if (end > view.length) {
    refuse(user, fmt::format("ends at byte {}, but bufferViews[{}] has only {}", end, index,
                             view.length));
  }
}

std::string_view Accessors::view(const Json& index) {
  const std::size_t number = to_index(index, "bufferViews", views_.size());
  View& view = views_[number];
  if (view.bytes) return *view.bytes;
  const Json& json = views_json_[number];
  const Json* meshopt = meshopt_of(json);
  const bool has_plain = source_.buffers[size_at(json, "buffer")].origin != Resource::Origin::None;
  if (meshopt && (can_decode_meshopt(meshopt_name_in(json)) || !has_plain)) {
    require_meshopt(meshopt_name_in(json), *meshopt);
    job_.admit_memory(json, view.length);
    view.decoded = decode_meshopt(*meshopt, bytes_of(*meshopt), view.length);
    view.bytes = view.decoded;
  } else {
    view.bytes = bytes_of(json);
  }
  return *view.bytes;
}

Elements Accessors::layout(const Json& index) const {
  return read_layout(accessors_json_[to_index(index, "accessors", accessors_json_.size())]);
}

/// Points `layout` at the buffer view and offset that `user` names.
Elements Accessors::read(const Json& user, Elements layout, bool strided) {
  check_fit(user, layout, strided);
  const Json& index = required_member(user, "bufferView");
  layout.data = view(index).data() + size_at(user, "byteOffset", 0);
  if (const std::size_t stride = views_[to_size(index)].stride; strided && stride > 0) {
    layout.stride = stride;
  }
  return layout;
}

const Elements& Accessors::elements(const Json& index) {
  const std::size_t number = to_index(index, "accessors", elements_.size());
  if (elements_[number]) return *elements_[number];
  const Json& accessor = accessors_json_[number];
  const Elements packed = read_layout(accessor);
  Elements elements = packed;
  if (optional_member(accessor, "bufferView")) {
    elements = read(accessor, packed, true);
  } else {
    elements.data = zeros.data();
    elements.stride = 0;
  }
  if (optional_member(accessor, "sparse")) {
    elements = with_sparse(object_at(accessor, "sparse"), elements, packed);
  }
  return elements_[number].emplace(std::move(elements));
}

Elements Accessors::with_sparse(const Json& sparse, const Elements& base, Elements packed) {
  const std::size_t count = size_at(sparse, "count");
  if (count > base.count) refuse(sparse, "has more elements than its accessor");
  const Json& indices_json = required_member(sparse, "indices");
  const Component type = read_component(indices_json);
  const Elements indices =
      read(indices_json, {.stride = size_of(type), .count = count, .component = type}, false);
  if (!indices.holds_indices()) refuse(indices_json, "must be unsigned integers");
  const std::size_t size = packed.stride;
  const std::size_t used = unpadded_size(packed);
  Elements changes = packed;
  changes.count = count;
  const char* values = read(required_member(sparse, "values"), changes, false).data;

  job_.admit_memory(sparse, base.count, size);
  auto storage = std::make_shared<std::string>(base.count * size, '\0');
  for (std::size_t i = 0; i < base.count; ++i) {
    std::memcpy(storage->data() + i * size, base.data + i * base.stride, used);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t target = indices.index(i);
    if (target >= base.count) {
      refuse(indices_json, fmt::format("index {} is out of range: the accessor has {} elements",
                                       target, base.count));
    }
    std::memcpy(storage->data() + target * size, values + i * size, used);
  }
  packed.data = storage->data();
  packed.storage = std::move(storage);
  return packed;
}

}  // namespace zui::gltf::detail
