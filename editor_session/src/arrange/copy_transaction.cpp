#include <algorithm>
#include <utility>

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/detail/copy_transaction.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "scene/rigs.hpp"
#include "session/session_state.hpp"

namespace zui {

/// Made once and then put in and taken out, so that a long drag uses up no node numbers.
struct detail::CopyPlaceholders {
  std::vector<EntityId> entities{};
  RemovedEntities removed{};
};

namespace {

class CopyPreview final : public Operation {
 public:
  CopyPreview(std::shared_ptr<detail::CopyPlaceholders> placeholders, std::vector<EntityId> targets,
              std::span<const Trs> locals)
      : placeholders_(std::move(placeholders)),
        targets_(std::move(targets)),
        other_(locals.begin(), locals.end()) {}

  Result<> apply(Scene& scene) override {
    if (placeholders_->entities.empty()) {
      placeholders_->entities = detail::duplicate_with_rigs(scene, targets_).added;
    } else if (Result<> restored = scene.restore(std::move(placeholders_->removed)); !restored) {
      return restored;
    }
    trade(scene);
    return {};
  }
  void revert(Scene& scene) override {
    trade(scene);
    placeholders_->removed = scene.remove(placeholders_->entities);
  }
  std::size_t bytes() const override { return sizeof(*this) + other_.size() * sizeof(Trs); }

 private:
  void trade(Scene& scene) {
    for (std::size_t at = 0; at < targets_.size(); ++at) {
      scene.set_local(targets_[at], std::exchange(other_[at], scene.local(targets_[at])));
    }
  }

  std::shared_ptr<detail::CopyPlaceholders> placeholders_;
  std::vector<EntityId> targets_;
  std::vector<Trs> other_;
};

}  // namespace

Result<CopyTransaction> CopyTransaction::begin(EditorSession& session,
                                               std::vector<EntityId> targets) {
  if (session.scene().topmost(targets) != targets) {
    return fail("Only objects that are in the scene, and not within one another, can be copied");
  }
  return session.begin("Duplicate").map([&](OperationTransaction&& token) {
    CopyTransaction transaction;
    transaction.session_ = &session;
    transaction.targets_ = std::move(targets);
    transaction.placeholders_ = std::make_shared<detail::CopyPlaceholders>();
    transaction.token_ = std::move(token);
    return transaction;
  });
}

Result<> CopyTransaction::preview(std::span<const Trs> locals) {
  if (locals.size() != targets_.size() || !std::ranges::all_of(locals, is_finite)) {
    return fail("A preview needs one finite transform for each target");
  }
  return token_.preview(std::make_unique<CopyPreview>(placeholders_, targets_, locals)).map([&] {
    locals_.assign(locals.begin(), locals.end());
  });
}

bool CopyTransaction::commit() {
  if (!live()) return false;
  token_.cancel();
  EditorSession& session = *session_;
  const auto local_of = [&](EntityId target) { return session.scene().local(target); };
  if (locals_.empty() || std::ranges::equal(targets_, locals_, {}, local_of)) return false;
  const auto copy = [&] {
    return session.duplicate(targets_).and_then([&](const std::vector<EntityId>& copies) {
      return session.begin_transform("Move", copies).and_then([&](TransformTransaction&& move) {
        return move.preview(locals_).map([&] { move.commit(); });
      });
    });
  };
  return session.group(detail::step_label(session.scene(), "Duplicate", targets_), copy)
      .has_value();
}

}  // namespace zui
