// Opens stored/scene.gltf with a component of its own, edits it through a panel and an operation of
// its own, and undoes both.

#include <cstdio>
#include <string>

#include <zui/editor_panels/panels.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>
#include <zui/testing/harness.hpp>

namespace {

struct Health {
  int points = 0;
};

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

class Heal final : public zui::Operation {
 public:
  explicit Heal(zui::EntityId entity) : entity_(entity) {}
  zui::Result<> apply(zui::Scene& scene) override {
    add(scene, 5);
    return {};
  }
  void revert(zui::Scene& scene) override { add(scene, -5); }
  std::size_t bytes() const override { return sizeof *this; }

 private:
  void add(zui::Scene& scene, int points) const {
    scene.set(entity_, Health{scene.get<Health>(entity_)->points + points});
  }
  zui::EntityId entity_;
};

void run(const std::string& path) {
  zui::EditorSession session;
  const auto added = session.registry().add<Health>(
      {"acme.health", [](const Health& health) { return std::to_string(health.points); },
       [](std::string_view text) -> zui::Result<Health> {
         return Health{std::stoi(std::string(text))};
       }});
  auto file = zui::gltf::load(path, {.registry = session.registry()});
  require(added && file && file->warnings.empty(), "the file opens");
  session.load(std::move(file->scene));

  const zui::Scene& scene = session.scene();
  const zui::EntityId crate = scene.find("Crate");
  require(scene.with<Health>() == std::vector{crate}, "the component is on its entity");
  require(scene.grid() == zui::SceneGridSettings{false, {0, 2, 0}, {0, 0, 1, 0}, 0.25, 4, 20},
          "the grid is as it was saved");

  session.select(crate);
  zui::testing::Harness harness([&](zui::Ui& ui) { inspector_panel(ui, session); });
  harness.click("Position/X");
  harness.type("25 cm");
  harness.key("enter");
  require(session.apply("Heal", std::make_unique<Heal>(crate)).has_value(), "it heals");
  require(scene.world(crate)[3].x == 0.25 && scene.get<Health>(crate)->points == 80,
          "it is edited");
  require(session.jump_to(0) && !session.dirty(), "it is undone");
  require(scene.world(crate)[3].x == 1 && scene.get<Health>(crate)->points == 75,
          "it is as loaded");
}

}  // namespace

int main(int argc, char** argv) try { run(argv[argc - 1]); } catch (const std::exception& error) {
  std::fprintf(stderr, "not true: %s\n", error.what());
  return 1;
}
