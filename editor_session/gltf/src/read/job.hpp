#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "format/json.hpp"

namespace zui::gltf {
struct Limits;
struct Progress;
}  // namespace zui::gltf

namespace zui::gltf::detail {

/// The limits, progress and warnings of one load. All but warn() may be called from many threads.
class Job {
 public:
  Job(const Limits& limits, Progress* progress) : limits_(limits), progress_(progress) {}

  // Each of these throws a Fault at `where` once its limit is passed.
  void admit_memory(const Json& where, std::uint64_t count, std::uint64_t bytes_each = 1);
  void admit_file(const Json& where, std::uint64_t bytes) const;
  void admit_image(const Json& where, std::uint32_t width, std::uint32_t height);
  /// The same two checks, for what is yet to be admitted.
  void check_room(const Json& where, std::uint64_t bytes) const;
  void check_image_sides(const Json& where, std::uint32_t width, std::uint32_t height) const;
  /// How many of `count` copies of a mesh there is still room for. Call it from one thread.
  std::size_t admit_instances(std::size_t count, std::uint64_t bytes_each);

  /// Throws a Fault if the load was cancelled.
  void check_cancel() const;
  /// Starts the stretch of work that takes the progress up to `fraction`.
  void begin_stage(float fraction);
  /// Reports how much of the stage is done, and checks for a cancel.
  void advance(std::size_t done, std::size_t total);

  void warn(std::string text);
  std::vector<std::string> take_warnings();

 private:
  const Limits& limits_;
  Progress* progress_;
  std::atomic<std::uint64_t> memory_{0};
  std::uint64_t instance_memory_ = 0;
  float stage_start_ = 0;
  float stage_end_ = 0;
  std::vector<std::string> warnings_;
  std::size_t unlisted_warnings_ = 0;
};

}  // namespace zui::gltf::detail
