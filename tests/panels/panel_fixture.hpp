#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <zui/editor_panels/panels.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/primitives.hpp>
#include <zui/testing/harness.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"

namespace zui::test {

using Names = std::vector<std::string>;
using Panel = void (*)(Ui&, EditorSession&, CallSite);

/// One panel, by default on the courtyard.
struct PanelFixture {
  explicit PanelFixture(Panel shown, Scene first = make_courtyard(), SessionOptions options = {})
      : panel(shown), session(std::move(first), options) {}

  const Scene& scene() const { return session.scene(); }
  EntityId id(std::string_view name) const { return scene().find(name); }
  std::size_t steps() const { return session.history().undo_count(); }

  void select(const Names& names) {
    std::vector<EntityId> entities;
    for (const std::string& name : names) entities.push_back(id(name));
    session.select(entities);
    ui.settle();
  }
  Names selected() const {
    Names names;
    for (const EntityId entity : session.selection().entities()) {
      names.emplace_back(scene().name(entity));
    }
    return names;
  }
  Names names_of(Role role) const {
    Names names;
    for (const SemanticNode& node : ui.find_all(role)) names.push_back(node.name);
    return names;
  }
  /// Replaces a field's text, and presses Enter.
  void enter(const testing::Query& field, std::string_view text) {
    ui.click(field);
    ui.key("ctrl+a");
    ui.type(text);
    ui.key("enter");
  }
  std::size_t steady_allocations() {
    const auto frame = [&] {
      ui.context().run_frame({.size = {320, 600}}, [&](Ui& in) { panel(in, session, {}); });
    };
    for (int warm = 0; warm < 3; ++warm) frame();
    const std::size_t before = allocation_count();
    frame();
    return allocation_count() - before;
  }

  Panel panel;
  EditorSession session;
  testing::Harness ui{[this](Ui& in) { panel(in, session, {}); }, {.size = {320, 600}}};
};

}  // namespace zui::test
