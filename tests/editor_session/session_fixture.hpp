#pragma once

#include <zui/editor_session/editor_session.hpp>

#include "scene_helpers.hpp"
#include "support/catch.hpp"

namespace zui::test {

/// Group (at x = 1) holds Crate (at local x = 2); Ball is a root at x = -3.
struct SessionFixture {
  static Scene build() {
    Scene scene = scene_with_assets();
    scene.create({"Crate", scene.create({"Group", {}, at(1)}), at(2), cube});
    scene.create({"Ball", {}, at(-3), sphere});
    return scene;
  }

  TransformTransaction drag(EntityId entity, const Trs& to) {
    TransformTransaction token = session.begin_transform("Move", Ids{entity}).value();
    REQUIRE(token.preview({&to, 1}));
    return token;
  }
  Ids selected() const {
    return {session.selection().entities().begin(), session.selection().entities().end()};
  }
  std::string last_message() const {
    return session.messages().empty() ? "" : session.messages().back().text;
  }

  EditorSession session{build()};
  const Scene& scene = session.scene();
  const History& history = session.history();
  EntityId group = scene.find("Group");
  EntityId crate = scene.find("Crate");
  EntityId ball = scene.find("Ball");
};

}  // namespace zui::test
