#include <utility>

#include <zui/editor_session/transaction.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "session/session_state.hpp"
#include "session/transform_batch.hpp"

namespace zui {
namespace {

tl::unexpected<Error> ended() { return fail("The edit has already ended"); }

// Zero times a number is zero only when it is finite. With a sum for each field and no branch, this
// takes a fraction of the time of asking is_finite() about each.
[[gnu::flatten]] bool all_finite(std::span<const Trs> locals) {
  glm::dvec3 translation{0};
  glm::dvec4 rotation{0};
  glm::dvec3 scale{0};
  for (const Trs& local : locals) {
    const glm::dquat& turn = local.rotation;
    translation += local.translation * 0.0;
    rotation += glm::dvec4(turn.x, turn.y, turn.z, turn.w) * 0.0;
    scale += local.scale * 0.0;
  }
  return is_finite({translation, {rotation.w, rotation.x, rotation.y, rotation.z}, scale});
}

Result<> replace_preview(detail::TransactionState& transaction,
                         std::unique_ptr<Operation> operation) {
  if (!operation) return fail("There is no operation to preview");
  Scene& scene = transaction.session->scene;
  if (transaction.operation) transaction.operation->revert(scene);
  scene.update();
  auto applied = detail::apply_with_rigs(scene, std::move(operation));
  if (applied) {
    transaction.operation = std::move(*applied);
  } else if (transaction.operation) {
    transaction.operation->apply(scene);
  }
  transaction.session->settle(ActorEvent::Preview);
  if (!applied) return fail(std::move(applied.error()));
  return {};
}

}  // namespace

Transaction::Transaction() = default;
Transaction::Transaction(Transaction&&) noexcept = default;
Transaction::~Transaction() { cancel(); }

Transaction& Transaction::operator=(Transaction&& other) noexcept {
  if (this != &other) {
    cancel();
    state_ = std::move(other.state_);
  }
  return *this;
}

bool Transaction::live() const { return state_ && state_->session != nullptr; }

std::optional<CancelCause> Transaction::cancelled() const {
  return state_ ? state_->cancelled : std::nullopt;
}

bool Transaction::commit() { return live() && state_->session->commit(); }

void Transaction::cancel() {
  if (live()) state_->session->cancel(CancelCause::Owner);
}

std::span<const EntityId> TransformTransaction::targets() const {
  return live() ? state()->batch->targets() : std::span<const EntityId>();
}

std::span<const Trs> TransformTransaction::before() const {
  return live() ? state()->batch->before() : std::span<const Trs>();
}

Result<> TransformTransaction::preview(std::span<const Trs> locals) {
  if (!live()) return ended();
  if (locals.size() != targets().size()) {
    return fail("A preview needs " + std::to_string(targets().size()) + " transforms, not " +
                std::to_string(locals.size()));
  }
  if (!all_finite(locals)) return fail("A transform must have finite numbers");
  Result<> shown = state()->batch->preview(state()->session->scene, locals);
  state()->session->settle(ActorEvent::Preview);
  return shown;
}

SceneGridSettings GridTransaction::before() const {
  return state() ? state()->grid_before : SceneGridSettings{};
}

Result<> GridTransaction::preview(const SceneGridSettings& grid) {
  return live() ? replace_preview(*state(), set_grid(grid)) : ended();
}

Result<> OperationTransaction::preview(std::unique_ptr<Operation> operation) {
  return live() ? replace_preview(*state(), std::move(operation)) : ended();
}

Result<TransformTransaction> EditorSession::begin_transform(std::string_view verb,
                                                            std::span<const EntityId> targets) {
  // The span may belong to the transaction that is about to be cancelled.
  const std::vector<EntityId> entities(targets.begin(), targets.end());
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  if (entities.empty()) return state_->refuse("There is nothing to transform");
  for (const EntityId entity : entities) {
    if (scene().get<Trs>(entity) != nullptr) continue;
    return state_->refuse(scene().contains(entity)
                              ? scene().display_name(entity) + " has no transform"
                              : "The object is no longer in the scene");
  }
  auto batch = std::make_unique<detail::TransformBatch>(scene(), entities);
  detail::TransactionState transaction{.label = detail::step_label(scene(), verb, entities),
                                       .batch = batch.get()};
  transaction.operation = std::move(batch);
  return state_->open<TransformTransaction>(std::move(transaction));
}

Result<GridTransaction> EditorSession::begin_grid(std::string label) {
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  return state_->open<GridTransaction>({.label = std::move(label), .grid_before = scene().grid()});
}

Result<OperationTransaction> EditorSession::begin(std::string label) {
  if (Result<> started = state_->start_edit(); !started) return fail(started.error());
  return state_->open<OperationTransaction>({.label = std::move(label)});
}

bool EditorSession::transaction_live() const { return state_->live != nullptr; }

}  // namespace zui
