// A program for the tests to drive. It prints a line for each thing that its UI sees.

#include <atomic>
#include <cstdio>
#include <sstream>
#include <thread>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <zui/render/device.hpp>
#include <zui/render/pass.hpp>
#include <zui/zui.hpp>

namespace {

using namespace zui;

template <class... Parts>
void say(const Parts&... parts) {
  std::ostringstream line;
  ((line << parts), ...);
  std::puts(line.str().c_str());
  std::fflush(stdout);
}

/// Counts the frames that the renderer draws.
class CountingPass final : public render::Pass {
 public:
  explicit CountingPass(std::atomic<int>& count) : count_(&count) {}
  std::string_view name() const override { return "count"; }
  bool register_resources(render::PassBuilder& builder) override {
    builder.keep();
    return true;
  }
  void execute(const render::PassContext& /*context*/) override { ++*count_; }

 private:
  std::atomic<int>* count_;
};

/// Gives the validation layer something to report when the device is destroyed.
std::shared_ptr<render::Pass> leak_a_fence(const render::DeviceHandles& handles) {
  const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, 0};
  VkFence fence = VK_NULL_HANDLE;
  vkCreateFence(handles.device, &info, nullptr, &fence);
  return nullptr;
}

/// One triangle across the middle of the view, which belongs to owner 42.
SceneSnapshot triangle_scene() {
  const Geometry triangle{.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
  const Mesh mesh{.primitives = {{std::make_shared<Geometry>(triangle)}},
                  .bounds = {{-1, -1, 0}, {1, 1, 0}}};
  SceneSnapshot scene{.assets = std::make_shared<SceneAssets>(SceneAssets{.meshes = {mesh}})};
  ChunkedArray<MeshInstance>::Writer instances;
  instances.push_back({.mesh = MeshId{0}, .owner = InstanceOwner{42}});
  scene.instances = instances.publish();
  return scene;
}

class Probe {
 public:
  explicit Probe(App& app) : app_(&app) {
    app.set_busy([this] { return loader_.joinable(); });
    app.on_close_request([this] {
      say("close requested");
      return ++close_requests_ > 1;
    });
    app.add_command({.name = "load", .run = [this](auto& /*call*/) { return load(); }});
    app.add_command({.name = "drawn", .run = [this](testing::ScriptCall& call) {
                       call.print(std::to_string(drawn_));
                       return Result<>();
                     }});
    if (app.command_line().file == "leak") app.add_pass(render::PassStage::Frame, leak_a_fence);
    if (app.command_line().file == "count") count_frames();
    app.add_command({.name = "renderer", .run = [&app](testing::ScriptCall& call) {
                       call.print(app.renderer_name());
                       return Result<>();
                     }});
    has_scene_ = app.command_line().file != "plain";
  }

  // From the top: a field and a swatch of 40 pixels each, and the viewport.
  void show(Ui& ui) {
    if (std::exchange(now_, ui.now()) != ui.now()) ++frames_;
    if (loaded_.exchange(false)) {
      loader_.join();
      say("loaded");
    }
    watch_window(ui);
    run_commands(ui);
    row(ui, {.width = grow(), .height = 40, .padding = 8}, [&] {
      if (text_field(ui, "Text", text_, {.label = LabelPlace::Hidden}).changed) say("text ", text_);
    });
    box(ui, {.width = grow(), .height = 40, .look = {.background = rgb(0x20C040)}});
    viewport(ui, "View", {.cursor = Cursor::Crosshair}, [&](const Viewport& view) {
      if (has_scene_) show_scene(ui, view, {.scene = scene_, .grid = {.shown = false}});
      if (app_->command_line().file == "plain") show_image(ui);
      watch_pointer(ui, view);
      watch_keys(ui);
    });
    if (fading_) {
      box(ui, {},
          [&] { fading_ = transition(ui, ui.now() > fade_start_ ? 1 : 0, Seconds(0.5)) < 1; });
      fading_ ? ui.request_frame() : say("faded in ", frames_ - fade_frame_);
    }
  }

 private:
  void count_frames() {
    app_->add_pass(render::PassStage::Frame, [this](const auto& /*device*/) {
      return std::make_shared<CountingPass>(drawn_);
    });
  }

  // Its pixels are sent once: blue, and then a patch of orange on the right.
  static void show_image(Ui& ui) {
    auto& texture = state<Texture>(ui);
    if (texture.id() == TextureId::None) {
      texture = Texture(ui);
      texture.replace({.size = {2, 1}, .pixels = {0, 0, 255, 255, 0, 0, 255, 255}});
      texture.patch({1, 0}, {.size = {1, 1}, .pixels = {255, 128, 0, 255}});
    }
    paint(
        ui, [](Painter& painter, TextureId id) { painter.image({0, 80, 40, 20}, id); },
        texture.id());
  }

  Result<> load() {
    loader_ = std::jthread([this, wake = app_->waker()] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      loaded_ = true;
      wake();
    });
    return {};
  }

  void watch_window(Ui& ui) {
    if (!app_->interactive()) return;
    const bool resized = std::exchange(size_, ui.window_size()) != ui.window_size();
    if (resized) say("size ", size_.x, ' ', size_.y, " at ", ui.scale());
    if (std::exchange(focused_, ui.window_focused()) != ui.window_focused())
      say(focused_ ? "focus" : "blur");
  }

  void run_commands(Ui& ui) {
    if (command(ui, {.shortcut = "f1"})) say("frames ", frames_);
    if (command(ui, {.shortcut = "f2"})) app_->set_title("Renamed é");
    if (command(ui, {.shortcut = "f3"})) static_cast<void>(load());
    if (command(ui, {.shortcut = "f4"})) app_->quit();
    if (command(ui, {.shortcut = "f5"})) app_->quit({"gave up"});
    if (command(ui, {.shortcut = "f6"})) misusing_ = true;
    if (command(ui, {.shortcut = "f7"})) {
      fading_ = true;
      fade_start_ = ui.now();
      fade_frame_ = frames_;
    }
    if (command(ui, {.shortcut = "f8"})) has_scene_ = true;
    if (command(ui, {.shortcut = "f9"})) count_frames();
    if (command(ui, {.shortcut = "f10"})) say("drawn by ", app_->renderer_name());
    if (misusing_) ui.diagnose("misused");
  }

  void watch_pointer(Ui& ui, const Viewport& view) {
    const PointerInput& pointer = view.pointer;
    const Vec2d at = pointer.position;
    if (pointer.pressed) say("press ", static_cast<int>(*pointer.pressed), " at ", at.x, ' ', at.y);
    if (pointer.ended == CaptureEnd::Released) {
      say("release at ", at.x, ' ', at.y);
    } else if (pointer.ended) {
      say("cancelled");
    }
    if (pointer.wheel != Vec2d{}) say("wheel ", pointer.wheel.x, ' ', pointer.wheel.y);
    if (view.response.clicked) {
      const PixelVec texel = view.texel_at(at);
      request_pick(
          ui,
          {.scene = scene_, .view_size = view.pixels.size(), .region = {texel.x, texel.y, 1, 1}});
    }
    for (const PickResult& pick : take_pick_results(ui)) {
      say("picked ", static_cast<int>(pick.table.owner_of(pick.tokens.at(0))));
    }
  }

  static void watch_keys(Ui& ui) {
    if (const std::optional<Chord> key = pending_key(ui)) {
      say("key ", to_string(*key), key_held(ui, Key::Q) ? " with Q's place held" : "");
    }
    if (!typed_text(ui).empty()) say("typed ", typed_text(ui));
    if (pointer_input(ui).wheel != Vec2d{} && modifiers(ui).ctrl) say("with ctrl");
  }

  App* app_;
  SceneSnapshot scene_ = triangle_scene();
  std::string text_;
  Vec2 size_;
  bool focused_ = true;
  bool misusing_ = false;
  bool has_scene_ = true;
  int close_requests_ = 0;
  Seconds now_{-1};
  int frames_ = 0;
  bool fading_ = false;
  Seconds fade_start_{};
  int fade_frame_ = 0;
  std::atomic<int> drawn_ = 0;
  std::atomic<bool> loaded_ = false;
  std::jthread loader_;
};

}  // namespace

int main(int argc, char** argv) {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  auto app = App::create(argc, argv, {.title = "Probe", .file_help = "count, leak or plain"});
  if (!app) return app.error();
  Probe probe(*app);
  return app->run([&](Ui& ui) { probe.show(ui); });
}
