#include <optional>

#include <zui/editor_session/animation.hpp>
#include <zui/gizmo/playback.hpp>

namespace zui::gizmo {
namespace {

struct Playback {
  std::optional<Revision> epoch{};
  Seconds start{};
  std::optional<Seconds> shown{};
};

}  // namespace

void play_animations(Ui& ui, EditorSession& session) {
  constexpr Seconds frame_interval{1.0 / 60};
  if (session.mode() != EditorMode::Play || !has_animation(session.scene())) return;
  auto& playback = session.attachment<Playback>();
  if (playback.epoch != session.epoch()) playback = {session.epoch(), ui.now()};
  ui.wake_at(ui.now() + frame_interval);
  if (std::exchange(playback.shown, ui.now()) == ui.now()) return;
  session.simulate([&](Scene& scene) { animate(scene, (ui.now() - playback.start).count()); });
}

}  // namespace zui::gizmo
