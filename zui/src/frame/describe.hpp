#pragma once

#include <optional>
#include <string_view>

#include "frame/core.hpp"

namespace zui::detail {

/// Semantics that only refers to its text. Construct it in the call to describe().
struct Description {
  Role role = Role::Group;
  std::string_view name{};
  std::string_view value{};
  std::optional<bool> checked{};
  std::optional<bool> selected{};
  std::optional<bool> expanded{};
};

/// semantics() with one copy of the text fewer, for widgets that come in thousands or hold much.
inline void describe(Ui& ui, const Description& described) {
  Core& self = core(ui);
  Node& node = self.current();
  node.role = described.role;
  node.name = self.tree.bytes.add(described.name);
  node.value = self.tree.bytes.add(described.value);
  node.checked = described.checked;
  node.selected = described.selected;
  node.expanded = described.expanded;
}

}  // namespace zui::detail
