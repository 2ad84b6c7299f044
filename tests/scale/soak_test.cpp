// A history that drops steps cannot be undone to the start, and one that keeps them all must grow.
// So the soak runs twice: with a small budget for the memory, and with none for the way back.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

#include <zui/editor_session/pieces.hpp>

#include "scale/random_user.hpp"
#include "support/allocations.hpp"

namespace zui::test {
namespace {

std::size_t soak_actions() {
  const char* asked = std::getenv("ZUI_SOAK_ACTIONS");
  return asked != nullptr ? std::stoul(asked) : 2000;
}

/// Every bit of the document, and what is derived from it.
std::string bits_of(const Scene& scene) {
  std::string text;
  const auto add = [&]<class... T>(const T&... values) {
    (text.append(std::bit_cast<std::array<char, sizeof(T)>>(values).data(), sizeof(T)), ...);
  };
  for (const EntityId entity : scene.entities()) {
    add(entity, scene.parent(entity), scene.node(entity), scene.copied_from(entity),
        scene.local(entity), scene.world(entity), scene.mesh(entity),
        scene.get<PieceComponent>(entity) != nullptr);
    text += scene.name(entity);
    if (const auto* light = scene.get<LightComponent>(entity)) {
      add(light->kind, light->color, light->intensity, light->range, light->inner_cone_radians,
          light->outer_cone_radians);
    }
    if (const auto* camera = scene.get<CameraComponent>(entity)) {
      add(camera->projection, camera->fov_radians, camera->near_depth, camera->far_depth);
    }
  }
  add(scene.grid().origin, scene.grid().rotation, scene.assets()->meshes.size());
  for (const Material& material : scene.assets()->materials) {
    add(material.base_color, material.metallic, material.roughness);
  }
  return text;
}

/// Live heap bytes, beyond those in use once the file was open.
struct Growth {
  std::ptrdiff_t at_most = 0;
  /// At the end, with the UI context gone.
  std::ptrdiff_t without_ui = 0;
  /// No node number is used twice, so each takes four bytes of a table, which grows by doubling.
  std::ptrdiff_t for_node_numbers = 0;
};

Growth growth_over(std::size_t actions) {
  RandomUser user(std::size_t{32} << 10U, 1);
  const std::string opened(user.session.history().start_label());
  const auto now = [] { return static_cast<std::ptrdiff_t>(live_bytes()); };
  const std::ptrdiff_t start = now();
  Growth growth;
  for (std::size_t action = 0; action < actions; ++action) {
    user.act();
    growth.at_most = std::max(growth.at_most, now() - start);
  }
  REQUIRE(user.session.history().start_label() != opened);
  user.close_ui();
  growth.without_ui = now() - start;
  growth.for_node_numbers = static_cast<std::ptrdiff_t>(8 * user.session.scene().node_count());
  return growth;
}

}  // namespace

TEST_CASE("a long run of random actions keeps memory flat", "[soak]") {
  const Growth tenth = growth_over(soak_actions() / 10);
  const Growth whole = growth_over(soak_actions());
  INFO("bytes for node numbers: " << whole.for_node_numbers);
  // Tables keep the room that the scene took at its largest.
  CHECK(whole.without_ui - whole.for_node_numbers < tenth.without_ui + (256 << 10));
  // The cache of shaped lines grows to 4 MiB, with an index, before it is trimmed.
  CHECK(whole.at_most - whole.for_node_numbers < (8 << 20));
}

TEST_CASE("undoing a long run of random actions gives back the scene as loaded", "[soak]") {
  RandomUser user(std::numeric_limits<std::size_t>::max(), 2);
  EditorSession& session = user.session;
  const std::string loaded = bits_of(session.scene());
  const std::string file = user.saved();
  const std::size_t actions = soak_actions();
  for (std::size_t action = 0; action < actions; ++action) user.act();
  user.settle();

  for (const char* action : {"drag", "add", "place", "duplicate", "delete", "group", "reparent",
                             "arrange", "rename", "inspect", "undo", "redo"}) {
    INFO(action);
    CHECK(user.steps_by_action[action] > actions / 200);
  }
  const std::size_t steps = session.history().undo_count();
  REQUIRE(steps > actions / 5);
  const std::string edited = bits_of(session.scene());
  const std::string edited_file = user.saved();
  REQUIRE((edited_file != file));

  REQUIRE(session.jump_to(0));
  user.settle();
  CHECK((bits_of(session.scene()) == loaded));
  CHECK((user.saved() == file));
  CHECK_FALSE(session.dirty());

  REQUIRE(session.jump_to(steps));
  CHECK((bits_of(session.scene()) == edited));
  CHECK((user.saved() == edited_file));
}

}  // namespace zui::test
