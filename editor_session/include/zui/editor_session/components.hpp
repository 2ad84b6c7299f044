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

/// @file
/// The built-in components are NameComponent, Trs (the local transform), MeshComponent,
/// LightComponent and CameraComponent.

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

/// A punctual light, as in glTF, that shines along the entity's -Z.
struct LightComponent {
  LightKind kind = LightKind::Point;  ///< Directional, point or spot.
  glm::dvec3 color{1};                ///< Linear RGB. Default: white.
  double intensity = 1;               ///< In lux if directional, and otherwise in candela.
  double range = 0;                   ///< In metres. Default (0): unlimited.
  double inner_cone_radians = 0;      ///< The angle from a spot's axis at which it starts to fade.
  double outer_cone_radians = 0.7853981633974483;  ///< The angle at which it ends. Default: 45°.

  friend bool operator==(const LightComponent&, const LightComponent&) = default;
};

/// A camera that looks along the entity's -Z, with +Y up.
struct CameraComponent {
  Projection projection = Projection::Perspective;  ///< Decides which fields apply.
  double fov_radians = 0.8;                         ///< Perspective: the vertical field of view.
  double aspect = 0;        ///< Perspective: width over height. Default (0): the view's.
  double half_width = 1;    ///< Orthographic: half the view's width, in metres.
  double half_height = 1;   ///< Orthographic: half the view's height, in metres.
  double near_depth = 0.1;  ///< The near plane, in metres.
  double far_depth = 0;     ///< The far plane, in metres. In perspective, 0 is unlimited.

  friend bool operator==(const CameraComponent&, const CameraComponent&) = default;
};

/// How your own component type is saved. Two values count as equal when their texts are equal.
template <class T>
struct ComponentHooks {
  std::string name{};  ///< The component's key in saved files, such as "acme.health".
  /// Serialises a value, as UTF-8.
  std::string (*to_text)(const T&) = nullptr;
  /// Parses what `to_text` wrote.
  Result<T> (*from_text)(std::string_view) = nullptr;
};

/// A registered component type, for code that does not know it at compile time.
class ComponentKind {
 public:
  virtual ~ComponentKind() = default;
  virtual std::string_view name() const = 0;
  virtual const std::type_info& type() const = 0;
  /// Serialises `value`, which must hold a type().
  virtual std::string to_text(const std::any& value) const = 0;
  virtual Result<std::any> from_text(std::string_view text) const = 0;
};

/// The component types that a scene accepts besides the built-in ones. It is cheap to copy, and a
/// copy may be used on another thread.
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
  /// Registers your own implementation of ComponentKind, or one from another registry.
  Result<> add(std::shared_ptr<const ComponentKind> kind);

  /// Returns null for an unknown or a built-in type.
  const ComponentKind* find(std::string_view name) const;
  const ComponentKind* find(const std::type_info& type) const;
  /// All the registered types, in the order of registration.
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

/// A registered component in its saved form.
struct ComponentText {
  std::string name{};  ///< From ComponentHooks::name.
  std::string text{};  ///< From ComponentHooks::to_text.

  friend bool operator==(const ComponentText&, const ComponentText&) = default;
};

}  // namespace zui
