#include "geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <fmt/core.h>

#include "compression.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

using Indices = std::vector<std::uint32_t>;

enum class Mode : std::uint8_t { Points, Lines, LineLoop, LineStrip, Triangles, Strip, Fan };

Mode read_mode(const Json& primitive) {
  const std::size_t mode = size_at(primitive, "mode", 4);
  if (mode > 6) refuse(*primitive.find("mode"), fmt::format("{} is not a primitive mode", mode));
  return static_cast<Mode>(mode);
}

/// Turns strips, loops and fans into lists, and drops a last shape that is incomplete.
Indices to_list(Indices in, Mode mode) {
  if (mode == Mode::Points) return in;
  if (mode == Mode::Lines || mode == Mode::Triangles) {
    in.resize(in.size() - in.size() % (mode == Mode::Lines ? 2 : 3));
    return in;
  }
  if (mode == Mode::LineLoop && in.size() > 1) in.push_back(in.front());
  const std::size_t corners = mode < Mode::Triangles ? 2 : 3;
  Indices out;
  out.reserve(in.size() * corners);
  for (std::size_t i = 0; i + corners <= in.size(); ++i) {
    if (corners == 2) {
      out.insert(out.end(), {in[i], in[i + 1]});
    } else if (mode == Mode::Strip) {
      out.insert(out.end(), {in[i], in[i + 1 + i % 2], in[i + 2 - i % 2]});
    } else {
      out.insert(out.end(), {in[i + 1], in[i + 2], in[0]});
    }
  }
  return out;
}

/// Renumbers `indices` to count only the vertices that they use, and returns those.
Indices keep_used(Indices& indices) {
  Indices used = indices;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (std::uint32_t& index : indices) {
    const auto place = std::lower_bound(used.begin(), used.end(), index);
    index = static_cast<std::uint32_t>(place - used.begin());
  }
  return used;
}

bool is_finite(const glm::vec4& v) { return std::isfinite(v.x + v.y + v.z + v.w); }

glm::vec3 unit_or_up(const glm::vec3& vector) {
  const float length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : glm::vec3(0, 1, 0);
}

void check_shape(const Json& where, const Elements& elements, int least_width, int most_width,
                 std::size_t count) {
  if (elements.width < least_width || elements.width > most_width) {
    refuse(where, fmt::format("must name a VEC{} accessor", most_width));
  }
  if (elements.count < count) {
    refuse(where, fmt::format("has {} elements, where {} are needed", elements.count, count));
  }
}

class PrimitiveReader {
 public:
  PrimitiveReader(const Json& primitive, std::span<const double> weights, Accessors& accessors,
                  Job& job)
      : primitive_(primitive),
        attributes_(object_at(primitive, "attributes")),
        weights_(weights),
        accessors_(accessors),
        job_(job) {}

  Geometry read() {
    for (const JsonMember& attribute : attributes_.members()) accessors_.layout(attribute.value);
    const Json* position = optional_member(attributes_, "POSITION");
    if (!position) return {};
    Mode mode = read_mode(primitive_);
    const Json* draco = extension_of(primitive_, draco_extension);
    if (draco && (has_draco || accessors_.elements(*position).stride == 0)) {
      draco_ = decode_draco(primitive_, *draco, accessors_, job_);
      if (draco_.indices) mode = Mode::Triangles;
    }
    vertex_count_ = elements("POSITION", *position).count;

    Geometry geometry{.topology = mode == Mode::Points     ? Topology::Points
                                  : mode < Mode::Triangles ? Topology::Lines
                                                           : Topology::Triangles};
    geometry.indices = to_list(read_indices(mode), mode);
    if (geometry.indices.empty()) return {};
    // Many primitives may each use a little of one large accessor.
    if (geometry.indices.size() < vertex_count_) used_ = keep_used(geometry.indices);
    geometry.positions = attribute<3>("POSITION");
    geometry.normals = attribute<3>("NORMAL");
    geometry.uv0 = attribute<2>("TEXCOORD_0");
    geometry.uv1 = attribute<2>("TEXCOORD_1");
    geometry.colors = attribute<4>("COLOR_0");
    for (glm::vec3& normal : geometry.normals) normal = unit_or_up(normal);
    for (glm::vec4& color : geometry.colors) color = glm::clamp(color, 0.0F, 1.0F);
    return geometry;
  }

  // These two follow read().

  std::vector<Deformer::Influences> read_influences() {
    std::vector<Deformer::Influences> sets;
    while (true) {
      const std::vector<glm::vec4> joints = attribute<4>(fmt::format("JOINTS_{}", sets.size()));
      if (joints.empty()) return sets;
      Deformer::Influences set{.weights = attribute<4>(fmt::format("WEIGHTS_{}", sets.size()))};
      for (const glm::vec4& four : joints)
        set.joints.emplace_back(glm::clamp(four, 0.0F, 65535.0F));
      sets.push_back(std::move(set));
    }
  }

  std::vector<Deformer::Target> read_targets() {
    std::vector<Deformer::Target> targets;
    for (const Json& json : objects_at(primitive_, "targets")) {
      const auto changes = [&](std::string_view name) {
        std::vector<glm::vec3> values;
        if (const Json* index = optional_member(json, name)) {
          accumulate(values, *index, accessors_.elements(*index), 1, false);
        }
        return values;
      };
      targets.push_back({changes("POSITION"), changes("NORMAL")});
    }
    return targets;
  }

  bool met_bad_numbers() const { return met_bad_numbers_; }

 private:
  const Elements& elements(std::string_view name, const Json& index) {
    for (const DracoMesh::Attribute& attribute : draco_.attributes) {
      if (attribute.name == name) return attribute.elements;
    }
    return accessors_.elements(index);
  }

  Indices read_indices(Mode mode) {
    const Json* json = optional_member(primitive_, "indices");
    const Elements* source = draco_.indices ? &*draco_.indices
                             : json         ? &accessors_.elements(*json)
                                            : nullptr;
    const std::size_t count = source ? source->count : vertex_count_;
    const bool is_list = mode <= Mode::Lines || mode == Mode::Triangles;
    job_.admit_memory(primitive_, count, is_list ? 4 : 12);
    Indices indices(count);
    if (!source) {
      std::iota(indices.begin(), indices.end(), 0U);
      return indices;
    }
    const Json& where = json ? *json : primitive_;
    if (!source->holds_indices()) refuse(where, "must name an accessor of unsigned integers");
    for (std::size_t i = 0; i < count; ++i) {
      indices[i] = source->index(i);
      if (indices[i] < vertex_count_) continue;
      refuse(where, fmt::format("index {} is out of range: the primitive has {} vertices",
                                indices[i], vertex_count_));
    }
    return indices;
  }

  /// `opaque` gives a colour with three components an alpha of 1.
  template <int Width>
  void accumulate(std::vector<glm::vec<Width, float>>& values, const Json& where,
                  const Elements& from, float weight, bool opaque) {
    const std::size_t count = used_.empty() ? vertex_count_ : used_.size();
    check_shape(where, from, std::min(Width, 3), Width, vertex_count_);
    job_.check_cancel();
    job_.admit_memory(where, count, sizeof(values[0]));
    values.resize(count, glm::vec<Width, float>(0));
    for (std::size_t i = 0; i < count; ++i) {
      glm::vec4 value = from.vector(used_.empty() ? i : used_[i]) * weight;
      if (from.width == 3 && opaque) value.w = 1;
      value += to_vec4(values[i]);
      if (is_finite(value)) values[i] = value;
      met_bad_numbers_ = met_bad_numbers_ || !is_finite(value);
    }
  }

  template <int Width>
  std::vector<glm::vec<Width, float>> attribute(std::string_view name) {
    const Json* index = optional_member(attributes_, name);
    if (!index) return {};
    std::vector<glm::vec<Width, float>> values;
    accumulate(values, *index, elements(name, *index), 1, true);
    const std::span<const Json> targets = objects_at(primitive_, "targets");
    for (std::size_t i = 0; i < std::min(targets.size(), weights_.size()); ++i) {
      const Json* change = optional_member(targets[i], name);
      if (!change || weights_[i] == 0) continue;
      accumulate(values, *change, accessors_.elements(*change), static_cast<float>(weights_[i]),
                 false);
    }
    return values;
  }

  template <int Width>
  static glm::vec4 to_vec4(const glm::vec<Width, float>& value) {
    glm::vec4 wide{0};
    for (int i = 0; i < Width; ++i) wide[i] = value[i];
    return wide;
  }

  const Json& primitive_;
  const Json& attributes_;
  std::span<const double> weights_;
  Accessors& accessors_;
  Job& job_;
  DracoMesh draco_;
  std::size_t vertex_count_ = 0;
  /// The vertices to keep. Empty keeps all.
  Indices used_;
  bool met_bad_numbers_ = false;
};

void append_instance(Geometry& out, const Geometry& in, const Trs& trs) {
  const auto first_vertex = static_cast<std::uint32_t>(out.positions.size());
  const glm::mat3 basis(to_matrix(trs));
  const bool mirrored = glm::determinant(basis) < 0;
  // The cofactors turn normals as the inverse transpose does, and exist at any scale.
  const glm::mat3 cofactors(glm::cross(basis[1], basis[2]), glm::cross(basis[2], basis[0]),
                            glm::cross(basis[0], basis[1]));
  for (const glm::vec3& position : in.positions) {
    out.positions.push_back(basis * position + glm::vec3(trs.translation));
  }
  for (const glm::vec3& normal : in.normals) {
    out.normals.push_back(unit_or_up(cofactors * (mirrored ? -normal : normal)));
  }
  out.uv0.insert(out.uv0.end(), in.uv0.begin(), in.uv0.end());
  out.uv1.insert(out.uv1.end(), in.uv1.begin(), in.uv1.end());
  out.colors.insert(out.colors.end(), in.colors.begin(), in.colors.end());
  const bool reverse = mirrored && in.topology == Topology::Triangles;
  for (std::size_t i = 0; i < in.indices.size(); ++i) {
    out.indices.push_back(first_vertex + in.indices[reverse ? i / 3 * 3 + 2 - i % 3 : i]);
  }
}

}  // namespace

std::size_t bytes_in(const Geometry& geometry) {
  return 12 * (geometry.positions.size() + geometry.normals.size()) +
         8 * (geometry.uv0.size() + geometry.uv1.size()) + 16 * geometry.colors.size() +
         4 * geometry.indices.size();
}

Geometry read_geometry(const Json& primitive, std::span<const double> weights,
                       std::string_view label, Accessors& accessors, Job& job) {
  PrimitiveReader reader(primitive, weights, accessors, job);
  Geometry geometry = reader.read();
  if (reader.met_bad_numbers()) {
    job.warn(fmt::format("{}: values that are not finite numbers are shown as zero", label));
  }
  return geometry;
}

std::optional<Deformer::Part> read_part(const Json& primitive, bool morphs, Accessors& accessors,
                                        Job& job) {
  PrimitiveReader reader(primitive, {}, accessors, job);
  if (reader.read().indices.empty()) return std::nullopt;
  Deformer::Part part{.influences = reader.read_influences()};
  if (morphs) part.targets = reader.read_targets();
  return part;
}

std::optional<std::size_t> instance_count(const Json& instancing, const Accessors& accessors) {
  const std::span<const JsonMember> attributes = object_at(instancing, "attributes").members();
  if (attributes.empty()) return std::nullopt;
  return accessors.layout(attributes.front().value).count;
}

Geometry repeat_geometry(const Geometry& geometry, const Json& instancing, std::size_t count,
                         Accessors& accessors, Job& job) {
  const Json& attributes = object_at(instancing, "attributes");
  const auto channel = [&](std::string_view name, int width) -> const Elements* {
    const Json* index = optional_member(attributes, name);
    if (!index) return nullptr;
    check_shape(*index, accessors.elements(*index), width, width, count);
    return &accessors.elements(*index);
  };
  const Elements* translations = channel("TRANSLATION", 3);
  const Elements* rotations = channel("ROTATION", 4);
  const Elements* scales = channel("SCALE", 3);
  job.admit_memory(instancing, count, bytes_in(geometry));
  if (count * geometry.positions.size() > std::numeric_limits<std::uint32_t>::max()) {
    refuse(instancing, "has too many vertices in all");
  }

  Geometry result{.topology = geometry.topology};
  result.positions.reserve(count * geometry.positions.size());
  result.normals.reserve(count * geometry.normals.size());
  result.indices.reserve(count * geometry.indices.size());
  for (std::size_t i = 0; i < count; ++i) {
    job.check_cancel();
    const glm::vec4 move = translations ? translations->vector(i) : glm::vec4(0);
    const glm::vec4 turn = rotations ? rotations->vector(i) : glm::vec4(0, 0, 0, 1);
    const glm::vec4 scale = scales ? scales->vector(i) : glm::vec4(1);
    if (!is_finite(move + turn + scale)) refuse(instancing, "has a number that is not finite");
    append_instance(result, geometry,
                    {glm::dvec3(move), glm::normalize(glm::dquat(turn.w, turn.x, turn.y, turn.z)),
                     glm::dvec3(scale)});
  }
  return result;
}

}  // namespace zui::gltf::detail
