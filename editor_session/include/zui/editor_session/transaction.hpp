#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <zui/editor_session/operation.hpp>

namespace zui {

namespace detail {
struct SessionState;
struct TransactionState;
}  // namespace detail

/// Why a transaction ended without a commit.
enum class CancelCause : std::uint8_t {
  /// Its owner cancelled or dropped it.
  Owner,
  SelectionChanged,
  /// Something was deleted.
  TargetRemoved,
  SceneLoaded,
  ModeChanged,
  UndoOrRedo,
  Saving,
  /// Another edit was made or begun.
  OtherEdit,
  SessionClosed,
};

/// What all transactions share: a move-only token for one gesture, which ends exactly once.
///
/// Dropping a live token cancels it. The session may cancel it too, so check live() each frame.
/// A token may outlive its session, and every call on one that has ended is harmless.
class Transaction {
 public:
  Transaction(Transaction&&) noexcept;
  Transaction& operator=(Transaction&&) noexcept;
  ~Transaction();

  bool live() const;
  /// Nothing while it is live, and after a commit.
  std::optional<CancelCause> cancelled() const;
  /// Keeps the last preview as one undo step. Returns false, and records nothing, if it has
  /// already ended or no bit changed.
  bool commit();
  /// Restores the before-state bit for bit.
  void cancel();

 protected:
  Transaction();
  detail::TransactionState* state() const { return state_.get(); }

 private:
  friend struct detail::SessionState;
  std::unique_ptr<detail::TransactionState> state_;
};

/// Edits local transforms, and commits one TransformBatch. The default has already ended.
class TransformTransaction : public Transaction {
 public:
  TransformTransaction() = default;
  /// The entities and their transforms at the start. Both are empty once it has ended.
  std::span<const EntityId> targets() const;
  std::span<const Trs> before() const;
  /// Shows one local transform for each target. If any is not finite, the last preview stays.
  Result<> preview(std::span<const Trs> locals);
};

/// Edits the grid, and commits one SceneSetting. The default has already ended.
class GridTransaction : public Transaction {
 public:
  GridTransaction() = default;
  SceneGridSettings before() const;
  /// If the settings are refused, the last preview stays.
  Result<> preview(const SceneGridSettings& grid);
};

/// Edits anything that an Operation can. The default has already ended.
class OperationTransaction : public Transaction {
 public:
  OperationTransaction() = default;
  /// Takes back the last preview and applies `operation` to the before-state. If that fails, the
  /// last preview stays.
  Result<> preview(std::unique_ptr<Operation> operation);
};

}  // namespace zui
