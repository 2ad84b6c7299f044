#include "hiding.hpp"

#include <zui/editor_session/visibility.hpp>

namespace zui::detail {

bool hidden_in_file(const Scene& scene, EntityId entity) {
  return scene.get<InvisibleComponent>(entity) != nullptr;
}

bool hides_itself(const Scene& scene, EntityId entity) {
  return scene.hidden(entity) || hidden_in_file(scene, entity);
}

void set_shown(EditorSession& session, std::span<const EntityId> entities, bool shown) {
  session.set_hidden(entities, !shown);
  if (shown) set_hidden_in_file(session, entities, false);
}

void set_hidden_in_file(EditorSession& session, std::span<const EntityId> entities, bool hidden) {
  const Scene& scene = session.scene();
  std::vector<EntityId> changing(entities.begin(), entities.end());
  std::erase_if(changing, [&](EntityId entity) { return hidden_in_file(scene, entity) == hidden; });
  if (changing.empty()) return;
  const std::string what = changing.size() == 1 ? scene.display_name(changing[0])
                                                : std::to_string(changing.size()) + " objects";
  // The session logs whatever it refuses.
  session.apply((hidden ? "Hide " : "Show ") + what + " in the file",
                hidden ? set_component(std::move(changing), InvisibleComponent{})
                       : erase_component<InvisibleComponent>(std::move(changing)));
}

}  // namespace zui::detail
