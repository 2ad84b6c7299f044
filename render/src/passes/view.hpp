#pragma once

#include <optional>

#include "passes/view_passes.hpp"

namespace zui::render {

/// The passes that users have added at one stage.
struct UserPasses {
  std::vector<std::shared_ptr<Pass>> passes{};

  /// Differs whenever a pass is added or any pass's revision changes.
  std::vector<std::uint64_t> revisions() const;
  void add_to(Graph& graph, const PassView& view) const;
};

/// One scene view's kept images, and what they were drawn from.
class View {
 public:
  View(Backend& backend, SceneMirrors& mirrors) : backend_(backend), mirrors_(mirrors) {}

  /// Adds the passes for the stages that `view` makes stale, and returns its picture.
  ImageId update(Graph& graph, const SceneView& view, const UserPasses& scene_passes,
                 const UserPasses& overlay_passes);
  /// The last frame that changed its picture.
  std::uint64_t drawn_in() const { return drawn_in_; }

 private:
  /// The first stage to draw. Each one drawn makes those after it stale.
  enum class Stale : std::uint8_t { Scene, Backdrop, Overlays, Nothing };

  Stale compare(const SceneView& view) const;
  ViewImages import_images(Graph& graph, PixelVec size);

  Backend& backend_;
  SceneMirrors& mirrors_;
  std::optional<SceneView> drawn_;
  std::uint64_t drawn_in_ = 0;
  std::vector<std::uint64_t> scene_revisions_;
  std::vector<std::uint64_t> overlay_revisions_;
  Highlighted highlighted_;
  PixelRect mesh_area_{};
  Texture shaded_;
  Texture distance_;
  Texture backdrop_;
  Texture picture_;
};

}  // namespace zui::render
