#include "job.hpp"

#include <fmt/core.h>

#include <zui/gltf/gltf.hpp>

#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::size_t most_warnings = 100;

std::string size_in_words(std::uint64_t bytes) {
  constexpr std::uint64_t mebibyte = 1U << 20U;
  constexpr std::uint64_t gibibyte = 1U << 30U;
  if (bytes % gibibyte == 0) return fmt::format("{} GiB", bytes / gibibyte);
  if (bytes % mebibyte == 0) return fmt::format("{} MiB", bytes / mebibyte);
  return fmt::format("{} bytes", bytes);
}

[[noreturn]] void refuse_memory(const Json& where, std::uint64_t limit) {
  refuse(where, fmt::format("the decoded data is over the limit of {}", size_in_words(limit)));
}

}  // namespace

void Job::admit_memory(const Json& where, std::uint64_t count, std::uint64_t bytes_each) {
  const std::uint64_t limit = limits_.decoded_bytes;
  const bool too_large = bytes_each > 0 && count > limit / bytes_each;
  const std::uint64_t bytes = count * bytes_each;
  if (too_large || memory_.fetch_add(bytes) > limit - bytes) refuse_memory(where, limit);
}

void Job::check_room(const Json& where, std::uint64_t bytes) const {
  const std::uint64_t limit = limits_.decoded_bytes;
  if (bytes > limit || memory_ > limit - bytes) refuse_memory(where, limit);
}

void Job::admit_file(const Json& where, std::uint64_t bytes) const {
  if (bytes <= limits_.file_bytes) return;
  refuse(where, fmt::format("the file is over the limit of {}", size_in_words(limits_.file_bytes)));
}

void Job::check_image_sides(const Json& where, std::uint32_t width, std::uint32_t height) const {
  if (width > limits_.image_side || height > limits_.image_side) {
    refuse(where, fmt::format("{} x {} pixels is over the limit of {} a side", width, height,
                              limits_.image_side));
  }
}

void Job::admit_image(const Json& where, std::uint32_t width, std::uint32_t height) {
  check_image_sides(where, width, height);
  admit_memory(where, std::uint64_t{width} * height, 4);
}

std::size_t Job::admit_instances(std::size_t count, std::uint64_t bytes_each) {
  const std::uint64_t room = limits_.instance_bytes - instance_memory_;
  if (bytes_each > 0 && count > room / bytes_each) count = room / bytes_each;
  instance_memory_ += count * bytes_each;
  return count;
}

void Job::check_cancel() const {
  if (progress_ && progress_->cancel) refuse("opening was cancelled");
}

void Job::begin_stage(float fraction) {
  stage_start_ = std::exchange(stage_end_, fraction);
  advance(0, 1);
}

void Job::advance(std::size_t done, std::size_t total) {
  if (!progress_) return;
  check_cancel();
  const float part = static_cast<float>(done) / static_cast<float>(total);
  const float fraction = stage_start_ + (stage_end_ - stage_start_) * part;
  float shown = progress_->fraction;
  while (shown < fraction && !progress_->fraction.compare_exchange_weak(shown, fraction)) {
  }
}

void Job::warn(std::string text) {
  if (warnings_.size() < most_warnings) {
    warnings_.push_back(std::move(text));
  } else {
    ++unlisted_warnings_;
  }
}

std::vector<std::string> Job::take_warnings() {
  if (unlisted_warnings_ > 0) {
    warnings_.push_back(fmt::format("{} more warnings are not listed", unlisted_warnings_));
  }
  return std::move(warnings_);
}

}  // namespace zui::gltf::detail
