#pragma once

#include <string>
#include <string_view>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "editing/support.hpp"

namespace zui::test {

/// One field, "N", 200 px wide, and another to move the focus to.
template <class T>
struct Rig {
  explicit Rig(T start, NumberOptions given = {}, bool slides = false)
      : value(start), options(std::move(given)), is_slider(slides) {}

  void enter(std::string_view text) {
    ui.click("N");
    ui.type(text);
    ui.key("enter");
  }

  /// The value after typing `text`.
  T entered(std::string_view text) {
    enter(text);
    return value;
  }

  T after(Chord key) {
    ui.key(key);
    return value;
  }

  /// Types `text`, and returns why it was refused.
  std::string refusal(std::string_view text) {
    enter(text);
    std::string why = ui.find(Role::Alert).name;
    ui.key("escape");
    return why;
  }

  T value;
  NumberOptions options;
  bool is_slider;
  double other = 0;
  int shortcuts = 0;
  Phases phases;
  testing::Harness ui{[this](Ui& frame) {
    shortcuts += command(frame, {.shortcut = "1"}) ? 1 : 0;
    options.label = LabelPlace::Hidden;
    if (options.width == grow()) options.width = 200;
    phases.add(is_slider ? slider(frame, "N", value, options)
                         : number_field(frame, "N", value, options));
    number_field(frame, "Other", other);
  }};
};

}  // namespace zui::test
