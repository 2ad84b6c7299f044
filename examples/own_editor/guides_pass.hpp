#pragma once

#include <atomic>

#include <zui/render/pass.hpp>

/// A graph pass of our own: it rules each view into thirds, over the scene and under the gizmo.
class GuidesPass final : public zui::render::Pass {
 public:
  /// Set by the UI, and read on the render thread.
  std::atomic<bool> shown = true;

  std::string_view name() const override { return "guides"; }
  std::uint64_t revision() const override { return shown ? 1 : 0; }

  bool register_resources(zui::render::PassBuilder& builder) override {
    builder.color(builder.view().color, std::nullopt);
    return shown;
  }

  // Rendering has begun, so a pipeline of your own could draw here just as well.
  void record_draw(const zui::render::PassContext& context) override {
    const auto [width, height] = context.desc(context.view().color).size.as<std::uint32_t>();
    const VkClearAttachment ink{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{0.8F, 0.8F, 0.6F, 1}}}};
    for (const std::uint32_t third : {1U, 2U}) {
      const VkClearRect lines[] = {{{{static_cast<int>(width * third / 3), 0}, {1, height}}, 0, 1},
                                   {{{0, static_cast<int>(height * third / 3)}, {width, 1}}, 0, 1}};
      vkCmdClearAttachments(context.commands(), 1, &ink, 2, lines);
    }
  }
};
