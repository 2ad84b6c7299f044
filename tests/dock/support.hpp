#pragma once

#include <ostream>

#include <zui/ui/dock.hpp>

#include "zui/fixture.hpp"

namespace zui {

inline std::ostream& operator<<(std::ostream& out, const DockLayout& layout) {
  return out << to_string(layout);
}

namespace test {

using testing::Query;

inline DockLayout editor_layout() {
  return {dock_row(
      {dock_column({dock_tabs({"Outliner"}), dock_tabs({"History", "Messages"}, 200)}, 240),
       dock_tabs({"Scene"}), dock_tabs({"Inspector", "Grid"}, 300)})};
}

inline Query panel(std::string_view name) { return {Role::Panel, name}; }
inline Query tab(std::string_view name) { return {Role::Tab, name}; }

}  // namespace test
}  // namespace zui
