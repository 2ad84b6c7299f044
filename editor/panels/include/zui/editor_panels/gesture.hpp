#pragma once

#include <utility>

#include <zui/base/edit_phase.hpp>
#include <zui/base/result.hpp>
#include <zui/editor_session/editor_session.hpp>

namespace zui {

/// Turns one field's edit phases into one transaction. Keep it in the state() of a box that holds
/// only that field, so that the transaction is cancelled if the field disappears.
template <class Token>
class Gesture {
 public:
  /// Call this in each pass. The first change calls `begin()`, which returns a `Result<Token>`, and
  /// every change calls `preview(token)`. After a refusal or a cancel, the rest is ignored.
  template <class Begin, class Preview>
  void follow(EditorSession& session, const EditPhases& phases, Begin begin, Preview preview) {
    if (phases.began) *this = {};
    if (phases.changed && !phases.cancelled) {
      if (!std::exchange(begun_, true)) {
        if (Result<Token> token = begin()) token_ = std::move(*token);
      }
      if (token_.live()) last_preview_ = preview(token_);
    }
    if (!phases.committed && !phases.cancelled) return;
    if (phases.committed) token_.commit();
    if (phases.committed && !last_preview_) {
      session.log(Severity::Warning, last_preview_.error().message);
    }
    *this = {};
  }

  bool live() const { return token_.live(); }

 private:
  Token token_;
  bool begun_ = false;
  Result<> last_preview_;
};

}  // namespace zui
