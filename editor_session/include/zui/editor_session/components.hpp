#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/render_data/scene_view.hpp>

// The built-in components are NameComponent, Trs (the local transform), MeshComponent,
// LightComponent and CameraComponent.

namespace zui {

/// An entity's name. An empty name is the same as none.
struct NameComponent {
  std::string text{};

  friend bool operator==(const NameComponent&, const NameComponent&) = default;
};

/// Draws one of the scene's meshes. MeshId::None is the same as no component.
struct MeshComponent {
  MeshId mesh = MeshId::None;

  friend bool operator==(const MeshComponent&, const MeshComponent&) = default;
};

/// A punctual light that shines along the entity's -Z, in lux when directional and else candela.
struct LightComponent {
  LightKind kind = LightKind::Point;
  /// Linear RGB.
  glm::dvec3 color{1};
  double intensity = 1;
  /// Zero means no limit.
  double range = 0;
  double inner_cone_radians = 0;
  double outer_cone_radians = 0.7853981633974483;

  friend bool operator==(const LightComponent&, const LightComponent&) = default;
};

/// A camera that looks along the entity's -Z, with +Y up.
struct CameraComponent {
  Projection projection = Projection::Perspective;
  /// Perspective only: the vertical field of view, and width over height (zero follows the view).
  double fov_radians = 0.8;
  double aspect = 0;
  /// Orthographic only: half the view's size.
  double half_width = 1;
  double half_height = 1;
  double near_depth = 0.1;
  /// Zero means no limit, for a perspective camera.
  double far_depth = 0;

  friend bool operator==(const CameraComponent&, const CameraComponent&) = default;
};

/// How a component of your own is saved. Two values are equal when their texts are.
template <class T>
struct ComponentHooks {
  /// Its key in saved files, such as "acme.health".
  std::string name{};
  std::string (*to_text)(const T&) = nullptr;
  Result<T> (*from_text)(std::string_view) = nullptr;
};

/// One registered kind of component, for code that does not know its type.
class ComponentKind {
 public:
  virtual ~ComponentKind() = default;
  virtual std::string_view name() const = 0;
  virtual const std::type_info& type() const = 0;
  /// `value` must hold a type().
  virtual std::string to_text(const std::any& value) const = 0;
  virtual Result<std::any> from_text(std::string_view text) const = 0;
};

/// The kinds of component that a scene accepts besides the built-in ones. It is cheap to copy, and
/// a copy may be used on another thread.
class ComponentRegistry {
 public:
  /// Registers the copyable type `T`. Fails if a hook is missing or the name or type is taken.
  template <class T>
  Result<> add(ComponentHooks<T> hooks) {
    if (!hooks.to_text || !hooks.from_text) {
      return fail("The component \"" + hooks.name + "\" needs both to_text and from_text");
    }
    return add(std::make_shared<const Kind<T>>(std::move(hooks)));
  }
  /// Registers a kind that was written out in full, or that came from another registry.
  Result<> add(std::shared_ptr<const ComponentKind> kind);

  /// Null for an unknown or a built-in kind.
  const ComponentKind* find(std::string_view name) const;
  const ComponentKind* find(const std::type_info& type) const;
  /// In the order of registration.
  const std::vector<std::shared_ptr<const ComponentKind>>& kinds() const { return kinds_; }

 private:
  template <class T>
  class Kind final : public ComponentKind {
   public:
    explicit Kind(ComponentHooks<T> hooks) : hooks_(std::move(hooks)) {}
    std::string_view name() const override { return hooks_.name; }
    const std::type_info& type() const override { return typeid(T); }
    std::string to_text(const std::any& value) const override {
      return hooks_.to_text(std::any_cast<const T&>(value));
    }
    Result<std::any> from_text(std::string_view text) const override {
      Result<T> value = hooks_.from_text(text);
      if (!value) return fail(std::move(value.error()));
      return Result<std::any>(tl::in_place, std::move(*value));
    }

   private:
    ComponentHooks<T> hooks_;
  };

  std::vector<std::shared_ptr<const ComponentKind>> kinds_;
};

/// A registered component as it is saved.
struct ComponentText {
  std::string name{};
  std::string text{};

  friend bool operator==(const ComponentText&, const ComponentText&) = default;
};

}  // namespace zui
