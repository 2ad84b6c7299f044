#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include <zui/editor_session/scene.hpp>

namespace zui::detail {

/// Numbers copies above all their siblings with the same stem. It remembers who has the highest
/// number, so that only the first copy in a large family has to read the family.
class CopyNames {
 public:
  /// `copies` still have the names of their originals.
  void number(Scene& scene, std::span<const EntityId> copies);

 private:
  struct Highest {
    std::uint64_t number = 0;
    EntityId holder{};
  };

  /// Sets `key_` for the entity's parent and stem, and returns its number.
  std::uint64_t read(const Scene& scene, EntityId entity);
  void consider(const Scene& scene, EntityId entity);
  void catch_up(const Scene& scene);

  std::unordered_map<std::string, Highest> highest_;
  SceneRevisions seen_;
  std::string key_;
};

}  // namespace zui::detail
