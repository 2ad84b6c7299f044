#include "gpu/pass_timer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace zui::render {
namespace {

// A host does not say which graphics queue it submits to, so this holds for all of them.
std::uint64_t timestamp_mask(const DeviceHandles& handles) {
  const InstanceFunctions api = instance_functions(handles);
  std::uint32_t bits = 64;
  for (const VkQueueFamilyProperties& family : enumerate<VkQueueFamilyProperties>(
           "list the queues", ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceQueueFamilyProperties),
           handles.physical_device)) {
    if ((family.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
      bits = std::min(bits, family.timestampValidBits);
    }
  }
  return bits == 0 ? 0 : ~std::uint64_t{0} >> (64 - bits);
}

// Users' passes may make up names without end.
PassTime& entry_for(std::vector<PassTime>& times, std::string_view name) {
  constexpr std::size_t most_names = 64;
  const auto find = [&] { return std::ranges::find(times, name, &PassTime::name); };
  if (times.size() >= most_names && find() == times.end()) name = "other";
  return find() != times.end() ? *find() : times.emplace_back(PassTime{std::string(name)});
}

}  // namespace

PassTimer::PassTimer(Gpu& gpu) : gpu_(gpu), mask_(timestamp_mask(gpu.handles)) {}

PassTimer::~PassTimer() {
  VkDevice device = gpu_.handles.device;
  for (const Sheet& sheet : busy_) gpu_.vk.vkDestroyQueryPool(device, sheet.pool, nullptr);
  for (const Sheet& sheet : free_) gpu_.vk.vkDestroyQueryPool(device, sheet.pool, nullptr);
}

void PassTimer::make_room(Sheet& sheet, std::size_t stamps) {
  if (stamps <= sheet.capacity) return;
  gpu_.vk.vkDestroyQueryPool(gpu_.handles.device, std::exchange(sheet.pool, VK_NULL_HANDLE),
                             nullptr);
  sheet.capacity = align_up(stamps, 64);
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = static_cast<std::uint32_t>(sheet.capacity)};
  make(sheet.pool, "create a query pool", gpu_.vk.vkCreateQueryPool, gpu_.handles.device, &info);
}

void PassTimer::start(VkCommandBuffer commands, std::size_t laps) {
  if (mask_ == 0) return;
  if (free_.empty()) free_.emplace_back();
  Sheet& sheet = busy_.emplace_back(std::move(free_.back()));
  free_.pop_back();
  sheet.frame = gpu_.frame();
  sheet.names.clear();
  make_room(sheet, laps + 1);
  // Too few bytes to be worth a block of the kind that is quick to read.
  sheet.ticks = gpu_.create_buffer((laps + 1) * sizeof(std::uint64_t),
                                   VK_BUFFER_USAGE_TRANSFER_DST_BIT, MemoryKind::Upload);
  gpu_.vk.vkCmdResetQueryPool(commands, sheet.pool, 0, static_cast<std::uint32_t>(laps + 1));
  stamp(commands);
}

void PassTimer::stamp(VkCommandBuffer commands) const {
  gpu_.vk.vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, busy_.back().pool,
                               count_of(busy_.back().names));
}

void PassTimer::lap(VkCommandBuffer commands, std::string_view name) {
  if (mask_ == 0) return;
  busy_.back().names.emplace_back(name);
  stamp(commands);
}

void PassTimer::stop(VkCommandBuffer commands) {
  if (mask_ == 0) return;
  const Sheet& sheet = busy_.back();
  gpu_.vk.vkCmdCopyQueryPoolResults(commands, sheet.pool, 0, count_of(sheet.names) + 1,
                                    sheet.ticks->buffer, 0, sizeof(std::uint64_t),
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
  gpu_.barrier(commands, VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
               VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
}

void PassTimer::finished(std::uint64_t frame) {
  for (; !busy_.empty() && busy_.front().frame <= frame; busy_.pop_front()) {
    add_up(busy_.front());
    busy_.front().ticks.reset();
    free_.push_back(std::move(busy_.front()));
  }
}

void PassTimer::add_up(const Sheet& sheet) {
  std::vector<std::uint64_t> ticks(sheet.names.size() + 1);
  std::memcpy(ticks.data(), sheet.ticks->mapped(), ticks.size() * sizeof(std::uint64_t));
  const std::chrono::duration<double, std::nano> period(gpu_.limits().timestampPeriod);
  RenderStats& stats = gpu_.stats;
  std::vector<bool> counted(stats.pass_times.size() + sheet.names.size());
  for (std::size_t lap = 0; lap < sheet.names.size(); ++lap) {
    // The counter may wrap round. Half a turn or more means that it was reset instead.
    const std::uint64_t elapsed = (ticks[lap + 1] - ticks[lap]) & mask_;
    const auto time = period * static_cast<double>(elapsed > mask_ / 2 ? 0 : elapsed);
    PassTime& entry = entry_for(stats.pass_times, sheet.names[lap]);
    const auto index = static_cast<std::size_t>(&entry - stats.pass_times.data());
    if (!counted[index]) ++entry.frames;
    counted[index] = true;
    entry.time += time;
    stats.gpu_time += time;
  }
  ++stats.timed_frames;
}

}  // namespace zui::render
