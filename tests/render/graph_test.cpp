#include <random>

#include "gpu/memory.hpp"
#include "graph/compile.hpp"
#include "present/swapchain.hpp"
#include "support/catch.hpp"

// The parts of the renderer that need no device.

namespace zui::render {
namespace {

constexpr ImageId a{0};
constexpr ImageId b{1};
constexpr ImageId c{2};
constexpr ImageId out{3};
constexpr ImageNode transient{.desc = {.size = {8, 8}}};
constexpr ImageNode window{
    {.size = {8, 8}}, true, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
constexpr std::array images{transient, transient, transient, window};

Access clears(ImageId image) { return {image, Use::Color, true}; }
Access draws_on(ImageId image) { return {image, Use::Color, false}; }
Access samples(ImageId image) { return {image, Use::Sample}; }

// The names of the passes that run, in order, or the error.
std::string run_order(const std::vector<PassNode>& passes) {
  const Result<Plan> plan = compile(passes, images);
  if (!plan) return plan.error().message;
  std::string names;
  for (const Plan::Step& step : plan->steps) names += passes[step.pass].name;
  return names;
}

TEST_CASE("a pass runs after what it reads, whatever order they were declared in") {
  CHECK(run_order({{"3", {samples(b), clears(out)}},
                   {"2", {samples(a), clears(b)}},
                   {"0", {clears(a)}},
                   {"1", {draws_on(a)}}}) == "0123");
}

TEST_CASE("a write waits for earlier readers, even one that is itself held back") {
  CHECK(run_order({{"0", {clears(a)}},
                   {"2", {samples(a), samples(b), clears(out)}},
                   {"3", {clears(a)}, true},
                   {"1", {clears(b)}}}) == "0123");
}

TEST_CASE("passes whose output nothing uses are culled") {
  CHECK(run_order({{"x", {clears(a)}}, {"y", {samples(a), clears(b)}}, {"0", {clears(out)}}}) ==
        "0");
  CHECK(run_order({{"x", {clears(a)}}, {"0", {clears(a)}}, {"1", {samples(a)}, true}}) == "01");
}

TEST_CASE("a graph that cannot run is refused by the name of the pass at fault") {
  using test::contains;
  CHECK(contains(run_order({{"p", {samples(a), clears(b)}}, {"q", {samples(b), clears(a)}}}),
                 "\"p\" waits on a cycle"));
  CHECK(contains(run_order({{"p", {samples(a), clears(out)}}}), "\"p\" reads an image that no"));
  CHECK(contains(run_order({{"p", {samples(a), clears(a)}}}), "\"p\" uses one image in two"));
  CHECK(contains(run_order({{"p", {clears(ImageId::None)}}}), "does not exist"));
}

TEST_CASE("transient images share a slot only when their lives do not overlap") {
  const std::vector<PassNode> chain{{"", {clears(a)}},
                                    {"", {samples(a), clears(b)}},
                                    {"", {samples(b), clears(c)}},
                                    {"", {samples(c), clears(out)}}};
  const Plan plan = compile(chain, images).value();
  CHECK(plan.slot_of == std::vector<std::size_t>{0, 1, 0, Plan::no_slot});
  CHECK(plan.slots[0].usage == (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));

  auto resized = images;
  resized[2].desc.size = {4, 4};
  CHECK(compile(chain, resized)->slots.size() == 3);
}

TEST_CASE("barriers part a write from what follows, and are left out between reads") {
  const std::vector<PassNode> passes{
      {"", {clears(a)}}, {"", {samples(a), clears(out)}}, {"", {samples(a), draws_on(out)}}};
  const Plan plan = compile(passes, images).value();
  REQUIRE(plan.steps[0].barriers.size() == 1);
  CHECK(plan.steps[0].barriers[0].from.layout == VK_IMAGE_LAYOUT_UNDEFINED);

  const Barrier& read = plan.steps[1].barriers.at(0);
  CHECK(read.from == ImageState{VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT});
  CHECK(read.to.layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);

  REQUIRE(plan.steps[2].barriers.size() == 1);
  CHECK(plan.steps[2].barriers[0].image == out);
  REQUIRE(plan.closing_barriers.size() == 1);
  CHECK(plan.closing_barriers[0].to.layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

TEST_CASE("allocated ranges are aligned and apart, and join up again when freed") {
  constexpr VkDeviceSize total = 4096;
  RangeAllocator ranges(total);
  std::vector<bool> taken(total);
  std::vector<std::pair<VkDeviceSize, VkDeviceSize>> live;
  std::mt19937 random(3);
  int faults = 0;
  for (int step = 0; step < 2000; ++step) {
    const VkDeviceSize size = 1 + random() % 200;
    const VkDeviceSize alignment = VkDeviceSize{1} << (random() % 7);
    if (const auto offset = ranges.allocate(size, alignment)) {
      if (*offset % alignment != 0) ++faults;
      for (VkDeviceSize at = *offset; at < *offset + size; ++at) {
        if (taken.at(at)) ++faults;
        taken[at] = true;
      }
      live.emplace_back(*offset, size);
      continue;
    }
    std::swap(live[random() % live.size()], live.back());
    const auto [offset, length] = live.back();
    live.pop_back();
    ranges.free(offset, length);
    for (VkDeviceSize at = offset; at < offset + length; ++at) taken[at] = false;
  }
  CHECK(faults == 0);
  for (const auto& [offset, size] : live) ranges.free(offset, size);
  CHECK(ranges.allocate(total, 1) == VkDeviceSize{0});
}

TEST_CASE("a swapchain keeps within the surface's limits, where a maximum of 0 means none") {
  CHECK(choose_image_count({.minImageCount = 3, .maxImageCount = 0}) == 4);
  CHECK(choose_image_count({.minImageCount = 2, .maxImageCount = 2}) == 2);
  CHECK(choose_extent({.currentExtent = {640, 0}}, {800, 600}) == PixelVec{640, 0});
  CHECK(choose_extent(
            {.currentExtent = {~0U, ~0U}, .minImageExtent = {1, 1}, .maxImageExtent = {700, 700}},
            {800, 600}) == PixelVec{700, 600});
  const std::array<VkSurfaceFormatKHR, 2> formats{
      {{VK_FORMAT_B8G8R8A8_SRGB}, {VK_FORMAT_B8G8R8A8_UNORM}}};
  CHECK(choose_format(formats).format == VK_FORMAT_B8G8R8A8_UNORM);
}

}  // namespace
}  // namespace zui::render
