#pragma once

namespace zui {

/// What happened to an edit in one update, alike for drags, typing and keys.
///
/// Every edit reports `began` once, `changed` any number of times, and then exactly one of
/// `committed` and `cancelled`. A click on a checkbox reports the first three together. When a
/// cancel puts the old value back, `changed` comes with it.
struct EditPhases {
  bool began = false;
  bool changed = false;
  bool committed = false;
  bool cancelled = false;

  constexpr bool any() const { return began || changed || committed || cancelled; }
  friend constexpr bool operator==(EditPhases, EditPhases) = default;
};

}  // namespace zui
