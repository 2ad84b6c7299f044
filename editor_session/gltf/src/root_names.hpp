#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <zui/editor_session/scene.hpp>

namespace zui::gltf::detail {

/// Names new roots. It remembers which root has a stem's highest number, so that only the first of
/// many placements has to read them all.
class RootNames {
 public:
  /// "Crate", and then "Crate 2" and so on.
  std::string next(const Scene& scene, const std::string& stem);

 private:
  struct Highest {
    std::uint64_t number = 0;
    EntityId holder{};
  };

  void consider(const Scene& scene, EntityId entity);

  std::map<std::string, Highest, std::less<>> highest_;
  SceneRevisions seen_;
};

}  // namespace zui::gltf::detail
