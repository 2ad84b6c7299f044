#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include <zui/editor_session/scene.hpp>

// Keeps a copy of a scene on another thread, at a bounded cost to the thread that edits it.

namespace zui::detail {

struct ChangeLog;

/// Some of a scene's authored values, independent of it.
class ScenePatch {
 public:
  ScenePatch();
  ScenePatch(ScenePatch&&) noexcept;
  ScenePatch& operator=(ScenePatch&&) noexcept;
  ~ScenePatch();

  /// Whether the copy equals the scene once this and all earlier patches are applied, in order.
  /// Until then, it must not be read.
  bool completes() const;
  /// The copy is only for reading, and has no derived state.
  void apply_to(Scene& copy) &&;

 private:
  friend class SceneFollower;
  struct Data;
  std::unique_ptr<Data> data_;
};

/// Gives a scene as patches: at first all of it, and from then on what changes. A scene has one
/// follower at a time. Given another scene, it starts again.
class SceneFollower {
 public:
  /// Takes up to `slice` entities. While it is catching up, it also takes as many as have changed
  /// since the last call, so that it gets there whatever is going on.
  ScenePatch next(const Scene& scene, std::size_t slice);

 private:
  std::shared_ptr<ChangeLog> log_;
  /// How many changes the last call left waiting, if it did not complete the copy.
  std::optional<std::size_t> left_;
};

}  // namespace zui::detail
