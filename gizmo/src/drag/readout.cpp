#include "drag/readout.hpp"

#include <array>
#include <charconv>

namespace zui::gizmo::detail {
namespace {

/// With a point in any locale, and never a negative zero.
std::string decimal(double value, int places, std::string_view plus_sign) {
  std::array<char, 330> buffer{};
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(value),
                                  std::chars_format::fixed, places)
                        .ptr;
  const std::string_view digits(buffer.data(), end);
  const bool negative = value < 0 && digits.find_first_not_of("0.") != std::string_view::npos;
  return std::string(negative ? "-" : plus_sign).append(digits);
}

std::string label_of(const HandleInfo& info, std::string_view letters) {
  const auto letter = [&](int axis) { return letters[static_cast<std::size_t>(axis)]; };
  switch (info.form) {
    case Form::Axis:
    case Form::Ring: return {letter(info.axis)};
    case Form::Plane: return {letter(info.axis), letter(info.second_axis())};
    case Form::ViewRing: return "View";
    case Form::Trackball: return "Free";
    case Form::Center: break;
  }
  return std::string(letters);
}

std::vector<Reading> readings_of(const Drag& drag) {
  const HandleInfo& info = drag.info();
  const Change& change = drag.change();
  const Palette& palette = drag.settings().palette;
  const std::string_view letters = drag.placement().grid ? "UNV" : "XYZ";
  if (info.motion != Motion::Move) {
    const bool turns = info.motion == Motion::Rotate;
    const Color color = info.form == Form::Plane ? palette.neutral : color_of(info, palette);
    return {{label_of(info, letters), color, turns ? change.degrees : change.ratio,
             turns ? decimal(change.degrees, 1, "+") + "°" : decimal(change.ratio, 3, "×")}};
  }
  std::vector<Reading> readings;
  for (int i = 0; i < 3; ++i) {
    if (!info.spans(i)) continue;
    readings.push_back({std::string(1, letters[static_cast<std::size_t>(i)]),
                        axis_color(i, palette), change.distances[i],
                        decimal(change.distances[i], 3, "+") + " m"});
  }
  return readings;
}

}  // namespace

Measurement measure(const Drag& drag) {
  Measurement measurement{
      .motion = drag.info().motion, .readings = readings_of(drag), .typed = drag.typed().text()};
  for (const Reading& reading : measurement.readings) {
    if (!measurement.text.empty()) measurement.text += "  ";
    measurement.text.append(reading.label).append(" ").append(reading.text);
  }
  if (!drag.typed().fault().empty()) measurement.warnings.push_back(drag.typed().fault());
  if (drag.sheared()) {
    measurement.warnings.emplace_back(shear_message(measurement.motion, drag.settings().shear));
  }
  return measurement;
}

std::string_view shear_message(Motion motion, Shear policy) {
  if (motion == Motion::Rotate) {
    return policy == Shear::Warn
               ? "Approximate: a turn under an unevenly scaled parent needs shear."
               : "Rejected: a turn under an unevenly scaled parent needs shear. Turn one object "
                 "in local space, or turn the parent.";
  }
  return policy == Shear::Warn
             ? "Approximate: scaling across an object's own axes needs shear."
             : "Rejected: scaling across an object's own axes needs shear. Scale uniformly or one "
               "at a time, or group them and scale the group.";
}

std::string refusal_of(const Drag& drag) {
  if (!drag.typed().fault().empty()) return drag.typed().fault();
  return std::string(drag.rejected() ? shear_message(drag.info().motion, Shear::Reject) : "");
}

std::vector<KeyHint> drag_hints(const Drag& drag) {
  if (!drag.typed().text().empty()) {
    return {{"Enter", "confirm"}, {"Backspace", "erase"}, {"Esc", "cancel"}};
  }
  std::vector<KeyHint> hints{{"Ctrl", drag.settings().snap.enabled ? "no snap" : "snap"},
                             {"Shift", "fine"}};
  switch (drag.info().motion) {
    case Motion::Move:
      hints.insert(hints.end(), {{"V", "to vertex"}, {"C", "to surface"}});
      if (takes_number(drag.info())) hints.push_back({"", "Type a distance"});
      break;
    case Motion::Rotate: hints.push_back({"", "Type an angle"}); break;
    case Motion::Scale: hints.push_back({"", "Type a ratio"}); break;
  }
  hints.push_back({"Esc", "cancel"});
  return hints;
}

}  // namespace zui::gizmo::detail
