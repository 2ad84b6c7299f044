#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/editor_session/scene.hpp>

namespace zui::detail {

/// Numbers a scene's siblings, which the scene only links. A family is read when it is first asked
/// for, and kept in short blocks, so that an edit shifts one block rather than a million entries.
class SiblingIndex {
  struct Block;

 public:
  class Family {
   public:
    std::size_t size() const { return size_; }
    EntityId operator[](std::size_t index) const;

   private:
    friend class SiblingIndex;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t size_ = 0;
  };

  /// The children of `parent` that are `wanted`, which must answer alike until the next clear().
  const Family& family(const Scene& scene, EntityId parent, FunctionRef<bool(EntityId)> wanted);
  /// For a member of a family that has been asked for.
  std::size_t index_of(EntityId entity) const;

  void clear();
  /// Takes in what changed_since() lists. Every entity must be wanted.
  void follow(const Scene& scene, std::span<const EntityId> changed);

 private:
  struct Block {
    Family* family = nullptr;
    /// The index of its first entity in the family.
    std::size_t first = 0;
    std::vector<EntityId> entities{};
  };

  Block* block_of(EntityId entity) const;
  void seat(EntityId entity, Block* block);
  /// Puts `entity` after `previous`, or first for none.
  void insert(Family& family, EntityId previous, EntityId entity);
  static void renumber(Family& family);

  /// By the parent's EntityId::bits().
  std::unordered_map<std::uint64_t, Family> families_;
  Family childless_;
  /// By EntityId::index.
  std::vector<Block*> blocks_;
};

}  // namespace zui::detail
