#pragma once

#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include <zui/editor_session/editor_session.hpp>

#include "session/copy_names.hpp"
#include "session/highlights.hpp"
#include "session/step_history.hpp"
#include "session/unshare_tracker.hpp"

namespace zui::detail {

class TransformBatch;

/// Owned by its token. While it is live, it and the session point at each other.
struct TransactionState {
  SessionState* session = nullptr;
  std::optional<CancelCause> cancelled{};
  std::string label{};
  /// The preview, applied.
  std::unique_ptr<Operation> operation{};
  /// `operation`, in a TransformTransaction.
  TransformBatch* batch = nullptr;
  SceneGridSettings grid_before{};
  /// The actors that heard of a preview, and so must hear how it ends.
  std::vector<EntityId> listeners{};
};

/// What a cache of the selected subtrees depends on.
struct SelectionStamp {
  Revision selection = 0;
  Revision structure = 0;

  friend bool operator==(SelectionStamp, SelectionStamp) = default;
};

struct SessionState {
  SessionState(Scene initial, SessionOptions options);
  SessionState(const SessionState&) = delete;
  SessionState& operator=(const SessionState&) = delete;
  ~SessionState();

  void log(Severity severity, std::string text);
  /// Logs why something was refused, and gives that as the error.
  tl::unexpected<Error> refuse(std::string reason);
  /// Refuses in Play mode, and otherwise cancels any transaction.
  Result<> start_edit(CancelCause cause = CancelCause::OtherEdit);
  /// Follows every change: updates the scene, deselects what is gone, and tells the actors.
  void settle(ActorEvent event);
  void tell(ActorEvent event, std::vector<EntityId> entities);
  /// Records an operation that is already applied, and settles.
  void record(std::string label, std::unique_ptr<Operation> operation,
              std::optional<SelectionChange> change = {});
  /// The selection now, and `after`, which it then becomes.
  SelectionChange select_for_step(std::vector<EntityId> after);
  SelectionStamp stamp() const { return {selection.revision(), scene.revisions().structure}; }

  template <class Token>
  Token open(TransactionState state) {
    Token token;
    state.session = this;
    token.state_ = std::make_unique<TransactionState>(std::move(state));
    live = token.state_.get();
    return token;
  }
  bool commit();
  /// Returns whether a transaction was live.
  bool cancel(CancelCause cause);

  Scene scene;
  /// The document, while Play mode changes `scene`.
  std::optional<Scene> document;
  EditorMode mode = EditorMode::Edit;
  Revision epoch = 0;
  Revision settled_structure = 0;

  StepHistory history;
  /// Collects the operations of the outermost group().
  std::optional<Step> group;
  TransactionState* live = nullptr;
  CopyNames copy_names;
  UnshareTracker unshare_tracker{scene};

  SelectionModel selection;
  std::vector<EntityId> roots;
  SelectionStamp roots_stamp;
  Highlights highlights;
  SelectionStamp highlights_stamp;

  /// By EntityId::bits().
  std::unordered_map<std::uint64_t, std::shared_ptr<Actor>> actors;
  std::vector<Message> messages;
  std::size_t max_messages;
  Revision messages_revision = 0;
  std::unordered_map<std::type_index, std::any> attachments;
};

/// "Move Crate 2" or "Move 4 objects".
std::string step_label(const Scene& scene, std::string_view verb,
                       std::span<const EntityId> entities);

}  // namespace zui::detail
