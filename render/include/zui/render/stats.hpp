#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace zui::render {

/// The device's time in the passes of one name, over the `frames` in which any of them ran.
struct PassTime {
  std::string name{};
  std::chrono::duration<double> time{};
  std::uint64_t frames = 0;
};

/// Running totals since the renderer was made. Subtract two readings to see what a frame cost.
struct RenderStats {
  std::uint64_t frames = 0;
  /// How often each kept stage of a scene view was drawn: its shaded meshes, its grid and
  /// selection outline, and its overlays.
  std::uint64_t scene_renders = 0;
  std::uint64_t grid_renders = 0;
  std::uint64_t overlay_renders = 0;
  std::uint64_t passes = 0;
  std::uint64_t draw_calls = 0;
  /// Primitives of mesh instances that the scene pass drew, after culling.
  std::uint64_t instances_drawn = 0;
  /// Boxes and spheres that culling tested against a view.
  std::uint64_t cull_tests = 0;
  /// Bytes copied into lasting resources: textures, geometry and instances.
  std::uint64_t uploaded_bytes = 0;
  /// Bytes that serve one frame: the UI's quads and shapes, and shader constants.
  std::uint64_t streamed_bytes = 0;
  std::uint64_t pipelines = 0;
  /// Not totals: the device memory held now, and the part of it that is in use.
  std::uint64_t memory_reserved = 0;
  std::uint64_t memory_used = 0;
  /// The time spent in Recorder::record.
  std::chrono::duration<double> record_time{};
  /// The device's time in what Recorder::record recorded, for the frames that have finished. With
  /// no timestamps on the device, no frame is timed.
  std::uint64_t timed_frames = 0;
  std::chrono::duration<double> gpu_time{};
  /// The parts of `gpu_time`, in the order in which they first ran. An entry keeps its place.
  std::vector<PassTime> pass_times{};
};

}  // namespace zui::render
