#pragma once

#include <span>
#include <vector>

#include <zui/editor_session/operation.hpp>

/// An undoable operation of our own: it moves entities to whole metres.
class RoundPositions final : public zui::Operation {
 public:
  explicit RoundPositions(std::span<const zui::EntityId> entities)
      : entities_(entities.begin(), entities.end()) {}

  zui::Result<> apply(zui::Scene& scene) override {
    before_.clear();
    for (const zui::EntityId entity : entities_) {
      zui::Trs local = before_.emplace_back(scene.local(entity));
      local.translation = glm::round(local.translation);
      changed_ = changed_ || local != before_.back();
      scene.set_local(entity, local);
    }
    return {};
  }
  void revert(zui::Scene& scene) override {
    for (std::size_t at = 0; at < entities_.size(); ++at)
      scene.set_local(entities_[at], before_[at]);
  }
  std::size_t bytes() const override {
    return entities_.size() * (sizeof(zui::EntityId) + sizeof(zui::Trs));
  }
  bool changed() const override { return changed_; }

 private:
  std::vector<zui::EntityId> entities_;
  std::vector<zui::Trs> before_;
  bool changed_ = false;
};
