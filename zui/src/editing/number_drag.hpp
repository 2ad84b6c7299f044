#pragma once

#include <optional>

#include "editing/number_rules.hpp"

namespace zui::detail {

/// The pointer's edit of a number field or a slider, from the press to its one end.
class NumberDrag {
 public:
  /// Applies the current box's pointer input. Returns whether the user asks to type instead.
  bool update(Ui& ui, Response& response, DoubleDouble& value, const NumberRules& rules);

  /// Whether the button is down.
  bool held() const { return press_ && !press_->released; }
  /// Commits a slider's click that was waiting for a second one, if there is one.
  void commit_click(Response& response);

 private:
  struct Press {
    DoubleDouble before{};
    DoubleDouble step{};
    Seconds time{};
    Vec2d position{};
    double last_x = 0;
    /// A field's steps, or where on a slider the value is. Travel under Shift counts a tenth.
    double travel = 0;
    bool mixed = false;
    bool began = false;
    bool fine = false;
    /// A slider was pressed with Shift, and the pointer has not moved yet.
    bool resting = false;
    /// The pointer went too far for a double-click.
    bool strayed = false;
    bool released = false;
  };

  bool wait_for_second_click(Ui& ui, Response& response, DoubleDouble& value,
                             const NumberRules& rules);
  void press(Ui& ui, DoubleDouble value, const NumberRules& rules);
  void follow(Ui& ui, Response& response, DoubleDouble& value, const NumberRules& rules);
  DoubleDouble scrubbed(const PointerInput& pointer, const NumberRules& rules);
  DoubleDouble slid(Ui& ui, const PointerInput& pointer, const NumberRules& rules);

  std::optional<Press> press_;
};

/// Equal, or both NaN.
bool same_number(DoubleDouble a, DoubleDouble b);

}  // namespace zui::detail
