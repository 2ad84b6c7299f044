#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <zui/base/camera.hpp>
#include <zui/base/color.hpp>
#include <zui/base/trs.hpp>
#include <zui/render_data/assets.hpp>
#include <zui/render_data/chunked_array.hpp>
#include <zui/render_data/texture.hpp>

namespace zui {

/// The caller's ID for an instance, such as an entity. The renderer only returns it from picks.
enum class InstanceOwner : std::uint64_t { None };

/// One mesh placed in the world.
struct MeshInstance {
  glm::dvec3 translation{0};  ///< In world space.
  glm::mat3 basis{1};  ///< Rotation, scale and shear. A negative determinant flips the winding.
  MeshId mesh = MeshId::None;                 ///< None draws nothing, for a free or hidden slot.
  InstanceOwner owner = InstanceOwner::None;  ///< What a pick of this instance returns.
  bool pickable = true;                       ///< If false, picks go through the instance.
};

/// Which selection outline an instance has.
enum class Highlight : std::uint8_t { None, Selected, Active };
enum class LightKind : std::uint8_t { Directional, Point, Spot };

/// A punctual light in world space, as in glTF.
struct LightInstance {
  LightKind kind = LightKind::Directional;
  glm::dvec3 position{0};         ///< For point and spot lights.
  glm::vec3 direction{0, -1, 0};  ///< The way the light travels. Default: down.
  glm::vec3 color{1};             ///< Linear RGB. Default: white.
  float intensity = 1;            ///< In lux if directional, and otherwise in candela.
  float range = 0;                ///< In world units. Default (0): unlimited.
  float inner_cone_radians = 0;   ///< The angle from a spot's axis at which it starts to fade.
  float outer_cone_radians = 0.785398F;  ///< The angle at which it ends. Default: 45°.

  friend bool operator==(const LightInstance&, const LightInstance&) = default;
};

/// A scene at one moment. It is immutable, cheap to copy, and shares unchanged data with earlier
/// snapshots. The default is an empty scene.
struct SceneSnapshot {
  std::shared_ptr<const SceneAssets> assets{};  ///< What the instances refer to.
  ChunkedArray<MeshInstance> instances{};       ///< The placed meshes.
  /// One for each instance, or empty. It is separate so that selecting does not re-shade the scene.
  ChunkedArray<Highlight> highlights{};
  /// With none, a neutral studio light is used.
  std::shared_ptr<const std::vector<LightInstance>> lights{};
};

/// The ground grid. Before `rotation`, its U, V and normal axes are +X, +Z and +Y.
struct SceneGridSettings {
  bool shown = true;                ///< Whether the grid is drawn.
  glm::dvec3 origin{0};             ///< A point of the plane, where its axes cross.
  glm::dquat rotation{1, 0, 0, 0};  ///< Default: horizontal.
  double spacing = 1;               ///< The distance between lines, in world units.
  int major_every = 10;  ///< Every nth line is stronger. Also the ratio between levels of detail.
  double fade = 12;      ///< Where lines fade out, in multiples of the eye's height over the plane.

  friend bool operator==(const SceneGridSettings&, const SceneGridSettings&) = default;
};

/// Unlit lines and faces to draw over a scene. Like Geometry, it is uploaded once.
struct OverlayMesh {
  std::vector<glm::vec3> lines{};  ///< Two ends for each line.
  /// Three corners for each face. Faces are not anti-aliased: draw lines along their edges.
  std::vector<glm::vec3> triangles{};
};

/// How to draw the parts of an overlay that are behind the scene.
enum class Occluded : std::uint8_t { Dimmed, Hidden, Shown };

/// One placed OverlayMesh. Its outline is drawn first, then its faces, then its lines.
struct OverlayInstance {
  std::shared_ptr<const OverlayMesh> mesh{};  ///< Shared and immutable.
  glm::dvec3 translation{0};                  ///< In world space.
  glm::mat3 basis{1};                         ///< Rotation and scale.
  Color line_color{};                         ///< Default: transparent.
  Color face_color{};                         ///< Default: transparent.
  Color outline_color{};                      ///< Default: transparent.
  float line_width = 1.5F;                    ///< In logical pixels, at any depth.
  float outline_width = 0;               ///< Added to each side of every line, in logical pixels.
  Occluded occluded = Occluded::Dimmed;  ///< How hidden parts are drawn.

  friend bool operator==(const OverlayInstance&, const OverlayInstance&) = default;
};

/// The colours of a scene view's background, grid and selection outlines.
struct SceneColors {
  Color background_top = rgb(0x30353F);
  Color background_bottom = rgb(0x24272E);
  Color grid = rgb(0x8890A0);
  Color grid_u_axis = rgb(0xFF6670);
  Color grid_v_axis = rgb(0x5B9DFF);
  Color selected = rgb(0xD9772B);  ///< The outline for Highlight::Selected.
  Color active = rgb(0xFFA23A);    ///< The outline for Highlight::Active.

  friend bool operator==(const SceneColors&, const SceneColors&) = default;
};

/// A 3D scene to render into a texture. The renderer caches each stage of the picture until that
/// stage's inputs change.
struct SceneView {
  TextureId texture = TextureId::None;      ///< The ID by which the UI draws the result.
  PixelVec size{};                          ///< In physical pixels.
  float scale = 1;                          ///< Physical pixels per logical pixel.
  Camera camera{};                          ///< The point of view.
  SceneSnapshot scene{};                    ///< Default: empty.
  SceneGridSettings grid{};                 ///< Default: shown on the XZ plane.
  SceneColors colors{};                     ///< Default: suits the dark theme.
  std::vector<OverlayInstance> overlays{};  ///< Gizmo handles and markers, drawn in this order.
};

}  // namespace zui
