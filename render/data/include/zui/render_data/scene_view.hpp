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

/// Whatever an instance stands for. The renderer never reads it; a pick gives it back.
enum class InstanceOwner : std::uint64_t { None };

/// One placed mesh. A slot whose mesh is None is free or hidden, and draws nothing.
struct MeshInstance {
  glm::dvec3 translation{0};
  /// Rotation, scale and shear. A negative determinant reverses the winding.
  glm::mat3 basis{1};
  MeshId mesh = MeshId::None;
  InstanceOwner owner = InstanceOwner::None;
  /// Picks go through an instance that is not pickable.
  bool pickable = true;
};

enum class Highlight : std::uint8_t { None, Selected, Active };
enum class LightKind : std::uint8_t { Directional, Point, Spot };

/// A punctual light in world space, in glTF's units: lux when directional, else candela.
struct LightInstance {
  LightKind kind = LightKind::Directional;
  glm::dvec3 position{0};
  /// Where the light travels.
  glm::vec3 direction{0, -1, 0};
  glm::vec3 color{1};
  float intensity = 1;
  /// Zero means no limit.
  float range = 0;
  float inner_cone_radians = 0;
  float outer_cone_radians = 0.785398F;

  friend bool operator==(const LightInstance&, const LightInstance&) = default;
};

/// A scene at one moment. It is immutable, cheap to copy, and shares what did not change with the
/// snapshots before it. A default one is an empty scene.
struct SceneSnapshot {
  std::shared_ptr<const SceneAssets> assets{};
  ChunkedArray<MeshInstance> instances{};
  /// By instance slot, or empty. Kept apart so that selecting does not shade the scene again.
  ChunkedArray<Highlight> highlights{};
  /// With none, a neutral studio light stands in.
  std::shared_ptr<const std::vector<LightInstance>> lights{};
};

/// A ground plane through `origin`, whose U, V and N axes are +X, +Z and +Y before `rotation`.
struct SceneGridSettings {
  bool shown = true;
  glm::dvec3 origin{0};
  glm::dquat rotation{1, 0, 0, 0};
  double spacing = 1;
  /// Every so many lines, one is stronger. It is also the step between levels of detail.
  int major_every = 10;
  /// How far lines reach before they fade out, in multiples of the eye's height over the plane.
  double fade = 12;

  friend bool operator==(const SceneGridSettings&, const SceneGridSettings&) = default;
};

/// Unlit lines and faces to draw over a scene. Like Geometry, it is uploaded once.
struct OverlayMesh {
  /// Two ends for each line.
  std::vector<glm::vec3> lines{};
  /// Three corners for each face. Faces have hard edges: run lines along them to smooth them.
  std::vector<glm::vec3> triangles{};
};

/// How the parts of an overlay that lie behind the scene look.
enum class Occluded : std::uint8_t { Dimmed, Hidden, Shown };

/// One placed OverlayMesh. Its outline is drawn first, then its faces, then its lines.
struct OverlayInstance {
  std::shared_ptr<const OverlayMesh> mesh{};
  glm::dvec3 translation{0};
  glm::mat3 basis{1};
  Color line_color{};
  Color face_color{};
  Color outline_color{};
  /// In logical pixels, at any depth. The outline adds its width to each side of every line.
  float line_width = 1.5F;
  float outline_width = 0;
  Occluded occluded = Occluded::Dimmed;

  friend bool operator==(const OverlayInstance&, const OverlayInstance&) = default;
};

struct SceneColors {
  Color background_top = rgb(0x30353F);
  Color background_bottom = rgb(0x24272E);
  Color grid = rgb(0x8890A0);
  Color grid_u_axis = rgb(0xFF6670);
  Color grid_v_axis = rgb(0x5B9DFF);
  Color selected = rgb(0xD9772B);
  Color active = rgb(0xFFA23A);

  friend bool operator==(const SceneColors&, const SceneColors&) = default;
};

/// A picture of a scene, which the UI draws as the image `texture`. The renderer keeps each stage
/// of the picture for as long as what that stage depends on stays the same.
struct SceneView {
  TextureId texture = TextureId::None;
  PixelVec size{};
  /// Physical pixels for each logical one.
  float scale = 1;
  Camera camera{};
  SceneSnapshot scene{};
  SceneGridSettings grid{};
  SceneColors colors{};
  /// Gizmo handles and markers, drawn in this order.
  std::vector<OverlayInstance> overlays{};
};

}  // namespace zui
