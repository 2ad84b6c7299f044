#pragma once

#include <optional>
#include <vector>

#include "tree/tree.hpp"

namespace zui::detail {

class Core;

/// Decides in which passes the focus is scrolled into view: after Tab, and after typing.
class FocusReveal {
 public:
  /// Call it once the router has made the pass's input.
  void begin_pass(Core& self);
  /// Returns whether the next pass has something to reveal.
  /// With `drafted`, a field that is wholly in view needs none.
  bool end_pass(Core& self, bool drafted);
  /// The rectangle that the current box should show.
  std::optional<Rect> wanted_by_current(Core& self);

 private:
  struct Answer {
    Id view = Id::None;
    int declaration = 0;
  };

  /// The views that have had their rectangle in this pass.
  std::vector<Answer> answers_;
  Id box_ = Id::None;
  Id next_ = Id::None;
  /// This pass only corrects the last one's guess.
  bool repeated_ = false;
  bool repeats_ = false;
  bool composing_ = false;
  /// In window pixels, as of the last pass.
  std::optional<Rect> caret_;
};

}  // namespace zui::detail
