#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace zui::render {

/// The device's time in the passes of one name.
struct PassTime {
  /// Pass::name().
  std::string name{};
  /// The total time.
  std::chrono::duration<double> time{};
  /// The frames in which any pass of this name ran.
  std::uint64_t frames = 0;
};

/// Running totals, from zero when the renderer was made. Subtract two readings to see what the
/// frames between them cost.
struct RenderStats {
  /// Frames recorded.
  std::uint64_t frames = 0;
  /// How often a scene view's meshes were shaded. A view keeps each stage until it changes.
  std::uint64_t scene_renders = 0;
  /// How often a scene view's grid and selection outline were drawn.
  std::uint64_t grid_renders = 0;
  /// How often a scene view's overlays were drawn.
  std::uint64_t overlay_renders = 0;
  /// Pixels of the UI that Recorder::record drew. A presenter draws only those that changed.
  std::uint64_t pixels_drawn = 0;
  /// Passes that ran.
  std::uint64_t passes = 0;
  /// Draw calls of the built-in passes.
  std::uint64_t draw_calls = 0;
  /// Primitives of mesh instances that the scene pass drew, after culling.
  std::uint64_t instances_drawn = 0;
  /// Boxes and spheres that culling tested against a view.
  std::uint64_t cull_tests = 0;
  /// Bytes copied into lasting resources: textures, geometry and instances.
  std::uint64_t uploaded_bytes = 0;
  /// Bytes that serve one frame: the UI's quads and shapes, and shader constants.
  std::uint64_t streamed_bytes = 0;
  /// Pipelines created.
  std::uint64_t pipelines = 0;
  /// Bytes of device memory that are held now. This is not a total.
  std::uint64_t memory_reserved = 0;
  /// The part of `memory_reserved` that is in use.
  std::uint64_t memory_used = 0;
  /// The CPU's time in Recorder::record.
  std::chrono::duration<double> record_time{};
  /// The finished frames that `gpu_time` covers. It stays 0 on a device with no timestamps.
  std::uint64_t timed_frames = 0;
  /// The device's time in the commands of Recorder::record.
  std::chrono::duration<double> gpu_time{};
  /// The parts of `gpu_time`, in the order in which they first ran. An entry keeps its place.
  std::vector<PassTime> pass_times{};
};

}  // namespace zui::render
