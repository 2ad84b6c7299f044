#pragma once

#include <memory>
#include <span>
#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui {

namespace detail {
struct CopyPlaceholders;
}

/// A gesture that transforms copies of its targets. While it is live, the targets follow the
/// previews and placeholders hold their places. A commit puts the targets back, and makes and
/// selects the copies, as one step. The default has already ended.
class CopyTransaction {
 public:
  CopyTransaction() = default;
  /// `targets` must not descend from one another. The session must not move during the gesture.
  static Result<CopyTransaction> begin(EditorSession& session, std::vector<EntityId> targets);

  bool live() const { return token_.live(); }
  /// Shows one local transform for each target. If any is not finite, the last preview stays.
  Result<> preview(std::span<const Trs> locals);
  /// Returns false, and copies nothing, if it has already ended or nothing has moved.
  bool commit();
  void cancel() { token_.cancel(); }

 private:
  EditorSession* session_ = nullptr;
  std::vector<EntityId> targets_;
  std::vector<Trs> locals_;
  std::shared_ptr<detail::CopyPlaceholders> placeholders_;
  OperationTransaction token_;
};

}  // namespace zui
