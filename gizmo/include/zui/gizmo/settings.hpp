#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <zui/base/color.hpp>
#include <zui/base/trs.hpp>

namespace zui::gizmo {

/// Which handles are shown. Select has none, and switching to it cancels a drag.
enum class Tool : std::uint8_t { Select, Translate, Rotate, Scale, All };

/// Whose axes the handles follow: the world's, or the active target's.
enum class Space : std::uint8_t { World, Local };

/// The centre of rotation and scaling.
enum class Pivot : std::uint8_t { Active, Median, Bounds, Individual, Custom };

/// What to do with a change that needs shear, which a Trs cannot store: Warn approximates it, and
/// Reject leaves the targets where they are.
enum class Shear : std::uint8_t { Warn, Reject };

/// A draggable part of the gizmo. Of two equally near the pointer, the earlier is hovered.
enum class Handle : std::uint8_t {
  MoveX,
  MoveY,
  MoveZ,
  MoveXY,
  MoveYZ,
  MoveZX,
  MoveFree,
  RotateX,
  RotateY,
  RotateZ,
  RotateView,
  RotateFree,
  ScaleX,
  ScaleY,
  ScaleZ,
  ScaleXY,
  ScaleYZ,
  ScaleZX,
  ScaleUniform,
};

/// What dragging a handle does.
enum class Motion : std::uint8_t { Move, Rotate, Scale };

Motion motion_of(Handle handle);
/// Returns the handle's name in scripts, such as "move-xy".
std::string_view to_string(Handle handle);
/// The inverse of to_string(). Returns nothing for an unknown name.
std::optional<Handle> parse_handle(std::string_view name);

/// The steps that drags are rounded to. A step of zero or less turns that rounding off.
struct Snap {
  bool enabled = false;  ///< Holding Ctrl inverts this.
  double metres = 0.25;  ///< The step for moving.
  double degrees = 15;   ///< The step for rotating.
  double ratio = 0.1;    ///< The step for scaling.
  /// Rounds the pivot's position on the grid, instead of the distance moved.
  bool absolute = false;
  glm::dvec3 grid_origin{0};             ///< The grid's position in the world.
  glm::dquat grid_rotation{1, 0, 0, 0};  ///< The grid's orientation in the world.

  friend bool operator==(const Snap&, const Snap&) = default;
};

/// The colours of the handles.
struct Palette {
  Color x = rgb(0xFF6670);        ///< The X axis.
  Color y = rgb(0x7ED957);        ///< The Y axis.
  Color z = rgb(0x5B9DFF);        ///< The Z axis.
  Color neutral = rgb(0xF2F4F8);  ///< Handles and guides that belong to no axis.
  Color active = rgb(0xFFD83D);   ///< The hovered or dragged handle.
  Color outline = rgb(0x121316);  ///< The dark edge around handles.

  friend bool operator==(const Palette&, const Palette&) = default;
};

/// Axis colours that differ in lightness, and in hue without relying on red against green.
inline constexpr Palette color_blind_palette{
    .x = rgb(0xE8590C), .y = rgb(0x8FF0E4), .z = rgb(0x5C7CFF), .active = rgb(0xFFF04D)};

/// The user's gizmo settings. A drag keeps the settings that it began with.
struct Settings {
  Tool tool = Tool::Translate;  ///< Which handles are shown.
  Space space = Space::World;   ///< Whose axes the handles follow.
  Pivot pivot = Pivot::Active;  ///< The centre of rotation and scaling.
  glm::dvec3 custom_pivot{0};   ///< In world space, for Pivot::Custom.
  Snap snap{};                  ///< Default: off.
  Shear shear = Shear::Reject;  ///< What to do with a change that needs shear.
  double handle_length = 80;    ///< In logical pixels, clamped to 40..240.
  Palette palette{};            ///< See also color_blind_palette.

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace zui::gizmo
