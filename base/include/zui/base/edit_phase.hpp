#pragma once

namespace zui {

/// The progress of an edit in one update, whether by dragging, typing or keys. Every edit reports
/// `began` once, `changed` any number of times, and then either `committed` or `cancelled`. A click
/// on a checkbox reports the first three together.
struct EditPhases {
  bool began = false;      ///< The edit started. Open an undo step here.
  bool changed = false;    ///< The value changed, which includes a cancel that restores it.
  bool committed = false;  ///< The edit ended, and the new value stays.
  bool cancelled = false;  ///< The edit was abandoned, for example by Escape.

  constexpr bool any() const { return began || changed || committed || cancelled; }
  friend constexpr bool operator==(EditPhases, EditPhases) = default;
};

}  // namespace zui
