#pragma once

#include <any>
#include <variant>
#include <vector>

#include <zui/editor_session/operation.hpp>

namespace zui::detail {

/// Changes to a scene, noted as they are made. So it starts out applied.
class TreeEdit final : public Operation {
 public:
  template <class T>
  void set(Scene& scene, EntityId entity, T value) {
    make(scene, Value{entity, &typeid(T), std::any(std::move(value))});
  }
  Result<> place(Scene& scene, EntityId entity, Placement to);
  /// `tops` are not within one another.
  void remove(Scene& scene, std::vector<EntityId> tops);
  /// Notes subtrees that have just been made.
  void added(const Scene& scene, std::vector<EntityId> tops);

  Result<> apply(Scene& scene) override;
  void revert(Scene& scene) override;
  std::size_t bytes() const override { return sizeof(*this) + bytes_; }
  bool changed() const override { return !changes_.empty(); }

 private:
  // Each holds what the scene does not, and trades it with the scene on an undo and on a redo.
  struct Value {
    EntityId entity{};
    const std::type_info* type = nullptr;
    std::any other{};
  };
  struct Place {
    EntityId entity{};
    Placement other{};
  };
  struct Presence {
    std::vector<EntityId> tops{};
    RemovedEntities removed{};
  };
  using Change = std::variant<Value, Place, Presence>;

  static Result<> trade(Scene& scene, Change& change);
  void make(Scene& scene, Value value);

  std::vector<Change> changes_;
  std::size_t bytes_ = 0;
};

inline Placement placement_of(const Scene& scene, EntityId entity) {
  return {scene.parent(entity), scene.next_sibling(entity)};
}

}  // namespace zui::detail
