#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <zui/editor_session/scene.hpp>
#include <zui/gizmo/view.hpp>

namespace zui::gizmo::detail {

inline bool is_empty_node(const Scene& scene, EntityId entity) {
  return scene.get<LightComponent>(entity) == nullptr &&
         scene.get<CameraComponent>(entity) == nullptr;
}

/// Which of a scene's lights, cameras and empties get a marker in one view. An edit costs what it
/// changed; only another view, or a very large edit, has them all ranked again.
class MarkerChoice {
 public:
  /// A scene with more shows those nearest to the camera, with lights and cameras first.
  static constexpr std::size_t max_shown = 256;

  /// While a drag is `previewing`, what it moves keeps its marker or its lack of one.
  void update(const Scene& scene, const View& view, bool previewing);
  std::span<const EntityId> shown() const { return shown_; }
  /// How many entities it has looked at, for tests to count.
  std::size_t work() const { return work_; }

 private:
  struct Rank {
    bool empty_node = false;
    double depth = 0;
    std::uint32_t index = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
  };
  struct Ranked {
    Rank rank{};
    EntityId entity{};

    friend bool operator<(const Ranked& a, const Ranked& b) { return a.rank < b.rank; }
  };

  void follow_edits(const Scene& scene);
  void list(const Scene& scene, EntityId entity);
  void choose(const Scene& scene);
  /// Makes the front runners the best of `entities` that are in view and within the cut-off.
  void rank(const Scene& scene, std::span<const EntityId> entities);

  std::optional<SceneRevisions> seen_;
  View view_{};
  /// All that could have a marker, and by EntityId::index, one more than the place of each.
  std::vector<EntityId> candidates_;
  std::vector<std::uint32_t> places_;
  /// Every candidate in view that ranks ahead of `cut_off_`, and those that changed since.
  std::vector<EntityId> front_runners_;
  std::optional<Rank> cut_off_;
  /// The front runners cannot be trusted, or only have to be put in order.
  bool stale_ = true;
  bool stirred_ = false;
  std::vector<EntityId> shown_;
  std::size_t work_ = 0;
};

}  // namespace zui::gizmo::detail
