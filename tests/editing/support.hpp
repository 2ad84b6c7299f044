#pragma once

#include <string>
#include <utility>

#include <zui/testing/harness.hpp>
#include <zui/ui/box.hpp>

#include "support/catch.hpp"

namespace zui::test {

/// Writes down edit phases: "b" began, "~" changed, "C" committed and "X" cancelled.
class Phases {
 public:
  void add(const EditPhases& phases) {
    if (phases.began) seen_ += 'b';
    if (phases.changed) seen_ += '~';
    if (phases.committed) seen_ += 'C';
    if (phases.cancelled) seen_ += 'X';
  }
  std::string take() { return std::exchange(seen_, {}); }

 private:
  std::string seen_;
};

/// The width of `text` in the default font at scale 1.
inline double width_of(testing::Harness& ui, std::string_view text, SizedFont font = {}) {
  return ui.context().text_engine().shape(text, font).width;
}

/// What was drawn of one kind, or in one colour.
inline std::vector<Quad> quads(const testing::Harness& ui, Quad::Kind kind, Color color = {}) {
  std::vector<Quad> found = ui.output().frame.ui.quads;
  std::erase_if(found, [&](const Quad& quad) {
    return quad.kind() != kind || (color != Color{} && quad.color != color);
  });
  return found;
}

inline std::vector<Quad> highlights(const testing::Harness& ui) {
  return quads(ui, Quad::Kind::Box, Theme().active_row);
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) result += text;
  return result;
}

inline std::string copied(testing::Harness& ui) {
  ui.clipboard().set_text("");
  ui.key("ctrl+c");
  return ui.clipboard().text();
}

}  // namespace zui::test
