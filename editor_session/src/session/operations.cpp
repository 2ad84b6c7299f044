#include "session/operations.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <tuple>

#include <zui/editor_session/operation.hpp>
#include <zui/editor_session/transform_math.hpp>

namespace zui {
namespace {

bool finite(std::initializer_list<double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

bool finite_and_not_negative(std::initializer_list<double> values) {
  return finite(values) && std::min(values) >= 0;
}

Result<> check(const LightComponent& light) {
  if (!finite_and_not_negative(
          {light.color.x, light.color.y, light.color.z, light.intensity, light.range})) {
    return fail("A light's colour, intensity and range must be finite and not negative");
  }
  // Files often hold a right angle rounded up to a float.
  constexpr double widest = std::numbers::pi / 2 + 1e-6;
  if (!(light.inner_cone_radians >= 0 && light.inner_cone_radians <= light.outer_cone_radians &&
        light.outer_cone_radians <= widest)) {
    return fail("A light's cones must be from 0° to 90°, with the inner one within the outer");
  }
  return {};
}

Result<> check(const CameraComponent& camera) {
  if (!finite({camera.fov_radians, camera.half_width, camera.half_height}) ||
      !finite_and_not_negative({camera.aspect, camera.near_depth, camera.far_depth})) {
    return fail("A camera's numbers must be finite, and its aspect and depths not negative");
  }
  const bool perspective = camera.projection == Projection::Perspective;
  if (perspective && !(camera.fov_radians > 0 && camera.fov_radians < std::numbers::pi)) {
    return fail("A camera's field of view must be between 0° and 180°");
  }
  if (perspective && camera.near_depth == 0) return fail("A camera's near depth must be over 0");
  if (!perspective && (camera.half_width == 0 || camera.half_height == 0)) {
    return fail("An orthographic camera's size cannot be 0");
  }
  if (camera.far_depth <= camera.near_depth && !(perspective && camera.far_depth == 0)) {
    return fail("A camera's far depth must be beyond its near depth");
  }
  return {};
}

template <class T>
bool equal_as(const std::any& a, const std::any& b) {
  return a.type() == typeid(T) && *std::any_cast<T>(&a) == *std::any_cast<T>(&b);
}

bool same_component(const ComponentKind* kind, const std::any& a, const std::any& b) {
  if (!a.has_value() || !b.has_value()) return a.has_value() == b.has_value();
  if (kind) return kind->to_text(a) == kind->to_text(b);
  if (const Trs* local = std::any_cast<Trs>(&a)) return same_bits(*local, *std::any_cast<Trs>(&b));
  return equal_as<NameComponent>(a, b) || equal_as<MeshComponent>(a, b) ||
         equal_as<LightComponent>(a, b) || equal_as<CameraComponent>(a, b);
}

std::size_t bytes_of(const ComponentKind* kind, const std::any& value) {
  // No built-in component is larger than a transform, a name's text aside.
  const std::size_t base = sizeof(std::any) + sizeof(Trs);
  if (const auto* name = std::any_cast<NameComponent>(&value)) return base + name->text.size();
  return kind && value.has_value() ? base + kind->to_text(value).size() : base;
}

class SetComponent final : public Operation {
 public:
  SetComponent(std::vector<EntityId> entities, const std::type_info& type, std::any value)
      : entities_(std::move(entities)), type_(&type), value_(std::move(value)) {}

  Result<> apply(Scene& scene) override {
    if (Result<> valid = detail::check_component(scene, value_); !valid) return valid;
    if (!std::ranges::all_of(entities_, [&](EntityId id) { return scene.contains(id); })) {
      return fail("The object is no longer in the scene");
    }
    const ComponentKind* kind = scene.registry().find(*type_);
    before_.clear();
    bytes_ = sizeof(*this) + entities_.size() * sizeof(EntityId) + bytes_of(kind, value_);
    for (const EntityId entity : entities_) {
      before_.push_back(scene.component(entity, *type_));
      // This depends on the type alone, so it fails on the first entity or on none.
      if (!scene.set_component(entity, *type_, value_)) {
        return fail("That kind of component is not registered");
      }
      changed_ = changed_ || !same_component(kind, before_.back(), scene.component(entity, *type_));
      bytes_ += bytes_of(kind, before_.back());
    }
    return {};
  }

  void revert(Scene& scene) override {
    for (std::size_t i = entities_.size(); i-- > 0;) {
      scene.set_component(entities_[i], *type_, std::move(before_[i]));
    }
  }

  std::size_t bytes() const override { return bytes_; }
  bool changed() const override { return changed_; }

 private:
  std::vector<EntityId> entities_;
  const std::type_info* type_;
  std::any value_;
  std::vector<std::any> before_;
  std::size_t bytes_ = 0;
  bool changed_ = false;
};

auto fields(const MaterialTexture& t) {
  return std::tie(t.image, t.wrap_u, t.wrap_v, t.nearest, t.mipmaps, t.use_uv1, t.uv_transform);
}

auto factors(const Material& m) {
  return std::tie(m.name, m.base_color, m.metallic, m.roughness, m.emissive, m.normal_scale,
                  m.occlusion_strength, m.alpha_mode, m.alpha_cutoff, m.double_sided, m.unlit);
}

constexpr std::array material_textures{
    &Material::base_color_texture, &Material::metallic_roughness_texture, &Material::normal_texture,
    &Material::occlusion_texture, &Material::emissive_texture};

class SetMaterial final : public Operation {
 public:
  SetMaterial(MaterialId id, Material material)
      : index_(static_cast<std::size_t>(id)), other_(std::move(material)) {}

  Result<> apply(Scene& scene) override {
    if (index_ >= scene.assets()->materials.size()) return fail("The scene has no such material");
    const Material& next = other_;
    if (!finite({next.base_color.r, next.base_color.g, next.base_color.b, next.base_color.a,
                 next.metallic, next.roughness, next.emissive.r, next.emissive.g, next.emissive.b,
                 next.normal_scale, next.occlusion_strength, next.alpha_cutoff})) {
      return fail("A material must have finite numbers");
    }
    const Material& shown = scene.assets()->materials[index_];
    changed_ = factors(shown) != factors(next) ||
               std::ranges::any_of(material_textures, [&](auto texture) {
                 return fields(shown.*texture) != fields(next.*texture);
               });
    trade(scene);
    return {};
  }

  void revert(Scene& scene) override { trade(scene); }
  std::size_t bytes() const override { return sizeof(*this) + other_.name.size(); }
  bool changed() const override { return changed_; }

 private:
  void trade(Scene& scene) {
    auto assets = std::make_shared<SceneAssets>(*scene.assets());
    std::swap(assets->materials[index_], other_);
    scene.set_assets(std::move(assets));
  }

  std::size_t index_;
  Material other_;
  bool changed_ = false;
};

template <class T>
std::size_t bytes_of(const std::vector<T>& values) {
  return values.size() * sizeof(T);
}

class AddAssets final : public Operation {
 public:
  explicit AddAssets(SceneAssets added) : added_(std::move(added)) {}

  Result<> apply(Scene& scene) override {
    auto assets = std::make_shared<SceneAssets>(*scene.assets());
    assets->meshes.insert(assets->meshes.end(), added_.meshes.begin(), added_.meshes.end());
    assets->materials.insert(assets->materials.end(), added_.materials.begin(),
                             added_.materials.end());
    for (const Mesh& mesh : added_.meshes) {
      for (const Primitive& part : mesh.primitives) {
        const bool known = part.material == MaterialId::Default ||
                           static_cast<std::size_t>(part.material) < assets->materials.size();
        if (part.geometry && known) continue;
        return fail("The mesh \"" + mesh.name + "\" lacks its geometry or its material");
      }
    }
    scene.set_assets(std::move(assets));
    return {};
  }

  void revert(Scene& scene) override {
    auto assets = std::make_shared<SceneAssets>(*scene.assets());
    assets->meshes.resize(assets->meshes.size() - added_.meshes.size());
    assets->materials.resize(assets->materials.size() - added_.materials.size());
    scene.set_assets(std::move(assets));
  }

  std::size_t bytes() const override {
    std::size_t bytes = sizeof(*this) + bytes_of(added_.meshes) + bytes_of(added_.materials);
    for (const Mesh& mesh : added_.meshes) {
      for (const Primitive& part : mesh.primitives) {
        const Geometry& g = *part.geometry;
        bytes += bytes_of(g.positions) + bytes_of(g.normals) + bytes_of(g.uv0) + bytes_of(g.uv1) +
                 bytes_of(g.colors) + bytes_of(g.indices);
      }
    }
    for (const Material& material : added_.materials) {
      for (const auto texture : material_textures) {
        if (const auto& image = (material.*texture).image) bytes += image->pixels.size();
      }
    }
    return bytes;
  }

  bool changed() const override { return !added_.meshes.empty() || !added_.materials.empty(); }

 private:
  SceneAssets added_;
};

class SceneSetting final : public Operation {
 public:
  explicit SceneSetting(const SceneGridSettings& grid) : after_(grid) {}

  Result<> apply(Scene& scene) override {
    if (!is_finite({after_.origin, after_.rotation}) || !finite({after_.spacing, after_.fade})) {
      return fail("The grid's settings must be finite");
    }
    if (after_.spacing <= 0 || after_.fade <= 0 || after_.major_every < 2) {
      return fail("The grid needs a spacing and a fade over 0, and a major line every 2 or more");
    }
    if (std::abs(glm::length(after_.rotation) - 1) > 1e-3) {
      return fail("The grid cannot be scaled: its rotation must have unit length");
    }
    before_ = scene.grid();
    scene.set_grid(after_);
    return {};
  }

  void revert(Scene& scene) override { scene.set_grid(before_); }
  std::size_t bytes() const override { return sizeof(*this); }
  bool changed() const override { return before_ != after_; }

 private:
  SceneGridSettings before_;
  SceneGridSettings after_;
};

}  // namespace

Result<> detail::check_component(const Scene& scene, const std::any& value) {
  if (const auto* light = std::any_cast<LightComponent>(&value)) return check(*light);
  if (const auto* camera = std::any_cast<CameraComponent>(&value)) return check(*camera);
  if (const auto* local = std::any_cast<Trs>(&value); local && !is_finite(*local)) {
    return fail("A transform must have finite numbers");
  }
  const auto* drawn = std::any_cast<MeshComponent>(&value);
  if (drawn && drawn->mesh != MeshId::None &&
      static_cast<std::size_t>(drawn->mesh) >= scene.assets()->meshes.size()) {
    return fail("The scene has no such mesh");
  }
  return {};
}

std::unique_ptr<Operation> set_component(std::vector<EntityId> entities, const std::type_info& type,
                                         std::any value) {
  return std::make_unique<SetComponent>(std::move(entities), type, std::move(value));
}

std::unique_ptr<Operation> set_material(MaterialId id, Material material) {
  return std::make_unique<SetMaterial>(id, std::move(material));
}

std::unique_ptr<Operation> add_assets(SceneAssets added) {
  return std::make_unique<AddAssets>(std::move(added));
}

std::unique_ptr<Operation> set_grid(const SceneGridSettings& grid) {
  return std::make_unique<SceneSetting>(grid);
}

}  // namespace zui
