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
  Owner,  ///< Its owner cancelled or destroyed it.
  SelectionChanged,
  TargetRemoved,  ///< An entity was deleted.
  SceneLoaded,
  ModeChanged,
  UndoOrRedo,
  Saving,
  OtherEdit,  ///< Another edit was made or begun.
  SessionClosed,
};

/// A move-only token for an edit in progress, such as a drag, which ends exactly once. Destroying a
/// live token cancels the edit. The session may cancel it too, so check live() each frame. A token
/// may outlive its session, and every call on one that has ended is harmless.
class Transaction {
 public:
  Transaction(Transaction&&) noexcept;
  Transaction& operator=(Transaction&&) noexcept;
  ~Transaction();

  bool live() const;
  /// Why the transaction was cancelled. Empty while it is live, and after a commit.
  std::optional<CancelCause> cancelled() const;
  /// Records the last preview as one undo step. Returns false, and records nothing, if the
  /// transaction has already ended or nothing changed.
  bool commit();
  /// Restores the original state exactly.
  void cancel();

 protected:
  Transaction();
  detail::TransactionState* state() const { return state_.get(); }

 private:
  friend struct detail::SessionState;
  std::unique_ptr<detail::TransactionState> state_;
};

/// A transaction that edits local transforms. A default-constructed one has already ended.
class TransformTransaction : public Transaction {
 public:
  TransformTransaction() = default;
  std::span<const EntityId> targets() const;  ///< The edited entities. Empty once it has ended.
  std::span<const Trs> before() const;        ///< Their local transforms at the start.
  /// Sets one local transform for each target. If any is not finite, the last preview stays.
  Result<> preview(std::span<const Trs> locals);
};

/// A transaction that edits the grid. A default-constructed one has already ended.
class GridTransaction : public Transaction {
 public:
  GridTransaction() = default;
  SceneGridSettings before() const;
  /// Sets the grid. If the settings are refused, the last preview stays.
  Result<> preview(const SceneGridSettings& grid);
};

/// A transaction that previews any Operation. A default-constructed one has already ended.
class OperationTransaction : public Transaction {
 public:
  OperationTransaction() = default;
  /// Reverts the last preview, and applies `operation`. If that fails, the last preview stays.
  Result<> preview(std::unique_ptr<Operation> operation);
};

}  // namespace zui
