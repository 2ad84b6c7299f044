// Recovers the autosave in a copy of stored/recovery.

#include <cstdio>

#include <zui/gltf/recovery.hpp>

int main(int argc, char** argv) {
  for (const zui::gltf::Autosave& autosave : zui::gltf::claim_autosaves(argv[argc - 1])) {
    const auto loaded = autosave.load();
    if (!loaded) return 1;
    const zui::Scene& scene = loaded->scene;
    std::printf("%s\n", loaded->document.path().c_str());
    for (const zui::EntityId entity : scene.entities()) {
      std::printf("%s%s%s%s\n", scene.parent(entity) ? "  " : "",
                  scene.display_name(entity).c_str(), scene.hidden(entity) ? " hidden" : "",
                  scene.locked(entity) ? " locked" : "");
    }
  }
}
