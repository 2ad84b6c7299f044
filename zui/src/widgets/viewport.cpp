#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/scene_message.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "frame/core.hpp"

namespace zui {
namespace {

struct SceneImage {
  Texture texture;
};

/// Its text is empty outside replace_scene_views().
struct SceneMessage {
  std::string text;
  bool shown = false;
};

void show_scene_message(Ui& ui, std::string_view text) {
  const BoxOptions whole{.width = grow(),
                         .height = grow(),
                         .align_y = Align::Center,
                         .padding = 24,
                         .look = {.background = ui.theme().window}};
  box(ui, whole, [&] {
    set_floating(ui, {.passthrough = true});
    label(ui, text, {.width = grow(), .align = Align::Center, .overflow = Overflow::Wrap});
  });
}

}  // namespace

PixelVec Viewport::texel_at(Vec2d position) const {
  const auto texel = [this](double logical, std::int32_t origin) {
    constexpr double limit = 1e9;
    return static_cast<std::int32_t>(std::clamp(std::floor(logical * scale), -limit, limit)) -
           origin;
  };
  return {texel(position.x, pixels.x), texel(position.y, pixels.y)};
}

void viewport(Ui& ui, std::string_view name, const ViewportOptions& options,
              FunctionRef<void(const Viewport&)> body, CallSite site) {
  const auto contents = [&] {
    Viewport view;
    view.scale = ui.scale();
    view.pixels = snap_to_pixels(measured(ui).rect, view.scale);
    const Rectd pixels = view.pixels.as<double>();
    view.bounds = {pixels.x / view.scale, pixels.y / view.scale, pixels.width / view.scale,
                   pixels.height / view.scale};
    view.response = interact(
        ui, {.focusable = true, .keys_click = false, .wheel = true, .cursor = options.cursor});
    view.pointer = pointer_input(ui);
    semantics(ui, {.role = Role::Viewport, .name = name});
    body(view);
  };
  box(ui, {.key = options.key, .width = options.width, .height = options.height, .clip = true},
      contents, site);
}

void show_scene(Ui& ui, const Viewport& viewport, SceneView view) {
  detail::Core& self = detail::core(ui);
  self.forbid_replay();
  if (auto* message = enclosing_state<SceneMessage>(ui);
      message != nullptr && !message->text.empty()) {
    message->shown = true;
    return show_scene_message(ui, message->text);
  }
  if (viewport.pixels.empty()) return;
  Texture& texture = state<SceneImage>(ui).texture;
  if (texture.id() == TextureId::None) texture = Texture(ui);
  view.texture = texture.id();
  view.size = viewport.pixels.size();
  view.scale = viewport.scale;
  self.output.frame.views.push_back(std::move(view));
  self.windows.views.push_back(self.windows.current);
  paint(
      ui, [](Painter& painter, TextureId id) { painter.image(painter.rect(), id); }, texture.id());
}

bool replace_scene_views(Ui& ui, std::string_view message, FunctionRef<void()> body) {
  auto& replacing = state<SceneMessage>(ui);
  replacing = {std::string(message)};
  body();
  replacing.text.clear();
  return replacing.shown;
}

void request_pick(Ui& ui, PickRequest request) {
  detail::Core& self = detail::core(ui);
  const RequestId sent_as{++self.last_request};
  self.picks.push_back({ui.id(), std::exchange(request.id, sent_as), sent_as});
  self.unsent_picks.push_back(std::move(request));
}

std::vector<PickResult> take_pick_results(Ui& ui) {
  detail::Core& self = detail::core(ui);
  self.forbid_replay();
  std::vector<PickResult> results;
  auto& picks = self.picks;
  for (auto pick = picks.begin(); pick != picks.end();) {
    if (pick->owner != ui.id() || !pick->result) {
      ++pick;
      continue;
    }
    results.push_back(std::move(*pick->result));
    pick = picks.erase(pick);
  }
  // A result changes the selection, which panels declared earlier have already shown.
  if (!results.empty()) ui.request_pass();
  return results;
}

}  // namespace zui
