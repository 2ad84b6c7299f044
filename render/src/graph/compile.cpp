#include "graph/compile.hpp"

#include <algorithm>
#include <optional>

namespace zui::render {
namespace {

constexpr VkAccessFlags2 write_access =
    VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT |
    VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

bool writes(Use use) { return use != Use::Sample && use != Use::CopyFrom; }

VkImageUsageFlags usage_for(Use use) {
  switch (use) {
    case Use::Color:
    case Use::Resolve: return VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    case Use::Depth: return VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    case Use::Sample: return VK_IMAGE_USAGE_SAMPLED_BIT;
    case Use::CopyFrom: return VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    case Use::CopyTo: return VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  }
  return 0;
}

tl::unexpected<Error> blame(const PassNode& pass, const char* fault) {
  return fail("the render pass \"" + std::string(pass.name) + "\" " + fault);
}

// A pass runs after the one that an edge names, and needs it only if it uses what that one wrote.
struct Edge {
  std::size_t pass = 0;
  bool needs = false;
};
using Edges = std::vector<std::vector<Edge>>;

Result<Edges> find_edges(std::span<const PassNode> passes, std::span<const ImageNode> images) {
  struct History {
    std::optional<std::size_t> writer;
    std::vector<std::size_t> readers;
    std::vector<std::size_t> early_readers;
  };
  std::vector<History> histories(images.size());
  Edges edges(passes.size());
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const std::vector<Access>& accesses = passes[pass].accesses;
    for (const Access& access : accesses) {
      const std::size_t image = index_of(access.image);
      if (image >= images.size()) return blame(passes[pass], "uses an image that does not exist");
      const auto conflicts = [&](const Access& other) {
        return other.image == access.image && other.use != access.use;
      };
      if (std::ranges::any_of(accesses, conflicts)) {
        return blame(passes[pass], "uses one image in two ways");
      }

      History& history = histories[image];
      if (history.writer && *history.writer != pass) {
        edges[pass].push_back({*history.writer, !access.replaces});
      }
      if (writes(access.use)) {
        for (const std::size_t reader : history.readers) edges[pass].push_back({reader, false});
        history.readers.clear();
        history.writer = pass;
      } else if (history.writer || images[image].initial_layout != VK_IMAGE_LAYOUT_UNDEFINED) {
        history.readers.push_back(pass);
      } else {
        history.early_readers.push_back(pass);
      }
    }
  }
  for (const History& history : histories) {
    for (const std::size_t reader : history.early_readers) {
      if (!history.writer) return blame(passes[reader], "reads an image that no pass writes");
      edges[reader].push_back({*history.writer, true});
    }
  }
  return edges;
}

std::vector<bool> find_needed(std::span<const PassNode> passes, std::span<const ImageNode> images,
                              const Edges& edges) {
  std::vector<std::size_t> pending;
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const bool lasting = std::ranges::any_of(passes[pass].accesses, [&](const Access& access) {
      return writes(access.use) && images[index_of(access.image)].imported;
    });
    if (lasting || passes[pass].keep) pending.push_back(pass);
  }
  std::vector<bool> needed(passes.size());
  while (!pending.empty()) {
    const std::size_t pass = pending.back();
    pending.pop_back();
    if (needed[pass]) continue;
    needed[pass] = true;
    for (const Edge& edge : edges[pass]) {
      if (edge.needs) pending.push_back(edge.pass);
    }
  }
  return needed;
}

// Always takes the earliest pass that is ready, so the declared order holds wherever it can. Culled
// passes are ordered too, since they may be the only link between two that stay.
Result<std::vector<Plan::Step>> order(std::span<const PassNode> passes, const Edges& edges,
                                      const std::vector<bool>& needed) {
  std::vector<Plan::Step> steps;
  std::vector<bool> placed(passes.size());
  const auto ready = [&](std::size_t pass) {
    return !placed[pass] &&
           std::ranges::all_of(edges[pass], [&](const Edge& edge) { return placed[edge.pass]; });
  };
  for (std::size_t first = 0; first < passes.size();) {
    std::size_t pass = first;
    while (pass < passes.size() && !ready(pass)) ++pass;
    if (pass == passes.size()) return blame(passes[first], "waits on a cycle of passes");
    placed[pass] = true;
    if (needed[pass]) steps.push_back({pass});
    while (first < passes.size() && placed[first]) ++first;
  }
  return steps;
}

void assign_slots(Plan& plan, std::span<const PassNode> passes, std::span<const ImageNode> images) {
  std::vector<VkImageUsageFlags> usages(images.size());
  std::vector<std::size_t> last_step(images.size());
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Access& access : passes[plan.steps[step].pass].accesses) {
      usages[index_of(access.image)] |= usage_for(access.use);
      last_step[index_of(access.image)] = step;
    }
  }

  plan.slot_of.assign(images.size(), Plan::no_slot);
  std::vector<std::size_t> busy_until;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Access& access : passes[plan.steps[step].pass].accesses) {
      const std::size_t image = index_of(access.image);
      if (images[image].imported || plan.slot_of[image] != Plan::no_slot) continue;
      const Slot wanted{images[image].desc, usages[image]};
      std::size_t slot = 0;
      while (slot < plan.slots.size() && (plan.slots[slot] != wanted || busy_until[slot] >= step)) {
        ++slot;
      }
      if (slot == plan.slots.size()) {
        plan.slots.push_back(wanted);
        busy_until.emplace_back();
      }
      busy_until[slot] = last_step[image];
      plan.slot_of[image] = slot;
    }
  }
}

void place_barriers(Plan& plan, std::span<const PassNode> passes,
                    std::span<const ImageNode> images) {
  // Before its first use, an image may have served an earlier frame or an earlier holder of its
  // slot. One that arrives ready to sample had its last write made visible when it was left so.
  const ImageState sampled = state_for(Use::Sample);
  std::vector<ImageState> states;
  for (const ImageNode& image : images) {
    states.push_back(image.initial_layout == sampled.layout
                         ? sampled
                         : ImageState{image.initial_layout, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                      VK_ACCESS_2_MEMORY_WRITE_BIT});
  }
  const auto move_to = [&](std::vector<Barrier>& barriers, ImageId image, const ImageState& next) {
    ImageState& state = states[index_of(image)];
    const VkAccessFlags2 unseen_writes = state.access & write_access;
    if (state.layout == next.layout && unseen_writes == 0) return;
    barriers.push_back({image, {state.layout, state.stages, unseen_writes}, next});
    state = next;
  };

  for (Plan::Step& step : plan.steps) {
    for (const Access& access : passes[step.pass].accesses) {
      move_to(step.barriers, access.image, state_for(access.use));
    }
  }
  for (std::size_t image = 0; image < images.size(); ++image) {
    if (!images[image].imported) continue;
    move_to(plan.closing_barriers, static_cast<ImageId>(image),
            {images[image].final_layout, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
             VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT});
  }
}

}  // namespace

ImageState state_for(Use use) {
  switch (use) {
    case Use::Color:
    case Use::Resolve:
      return {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
              VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
    case Use::Depth:
      return {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
              VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                  VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    case Use::Sample:
      return {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
              VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
                  VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
              VK_ACCESS_2_SHADER_READ_BIT};
    case Use::CopyFrom:
      return {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
              VK_ACCESS_2_TRANSFER_READ_BIT};
    case Use::CopyTo:
      return {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_2_TRANSFER_BIT,
              VK_ACCESS_2_TRANSFER_WRITE_BIT};
  }
  return {};
}

Result<Plan> compile(std::span<const PassNode> passes, std::span<const ImageNode> images) {
  const Result<Edges> edges = find_edges(passes, images);
  if (!edges) return fail(edges.error());
  auto steps = order(passes, *edges, find_needed(passes, images, *edges));
  if (!steps) return fail(steps.error());
  Plan plan{.steps = std::move(*steps)};
  assign_slots(plan, passes, images);
  place_barriers(plan, passes, images);
  return plan;
}

}  // namespace zui::render
