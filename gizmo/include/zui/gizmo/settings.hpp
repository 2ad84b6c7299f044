#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <zui/base/color.hpp>
#include <zui/base/trs.hpp>

namespace zui::gizmo {

/// Which handles show. Select has none, and choosing it cancels a drag.
enum class Tool : std::uint8_t { Select, Translate, Rotate, Scale, All };

/// Whose axes the handles follow: the world's, or the active target's.
enum class Space : std::uint8_t { World, Local };

/// The point that turns and scales act about.
enum class Pivot : std::uint8_t { Active, Median, Bounds, Individual, Custom };

/// What to do with a change that a TRS cannot hold exactly: approximate it, or hold still.
enum class Shear : std::uint8_t { Warn, Reject };

/// Every handle. Of two that are equally near the pointer, the earlier one is hovered.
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
/// The name that scripts use, such as "move-xy".
std::string_view to_string(Handle handle);
/// The reverse of to_string(), or nothing when no handle has that name.
std::optional<Handle> parse_handle(std::string_view name);

/// The steps that drags are rounded to. A step that is not above zero rounds nothing.
struct Snap {
  bool enabled = false;
  double metres = 0.25;
  double degrees = 15;
  double ratio = 0.1;
  /// Rounds where the pivot lands on the grid, rather than how far it moved.
  bool absolute = false;
  glm::dvec3 grid_origin{0};
  glm::dquat grid_rotation{1, 0, 0, 0};

  friend bool operator==(const Snap&, const Snap&) = default;
};

/// The colours of the handles.
struct Palette {
  Color x = rgb(0xFF6670);
  Color y = rgb(0x7ED957);
  Color z = rgb(0x5B9DFF);
  /// Handles and marks that belong to no axis.
  Color neutral = rgb(0xF2F4F8);
  /// The hovered or dragged handle.
  Color active = rgb(0xFFD83D);
  Color outline = rgb(0x121316);

  friend bool operator==(const Palette&, const Palette&) = default;
};

/// Axis colours that differ in lightness, and in hue without relying on red against green.
inline constexpr Palette color_blind_palette{
    .x = rgb(0xE8590C), .y = rgb(0x8FF0E4), .z = rgb(0x5C7CFF), .active = rgb(0xFFF04D)};

/// What the user has chosen. A drag keeps the settings that it began with.
struct Settings {
  Tool tool = Tool::Translate;
  Space space = Space::World;
  Pivot pivot = Pivot::Active;
  /// In world space, for Pivot::Custom.
  glm::dvec3 custom_pivot{0};
  Snap snap{};
  Shear shear = Shear::Reject;
  /// In logical pixels, clamped to 40..240.
  double handle_length = 80;
  Palette palette{};

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace zui::gizmo
