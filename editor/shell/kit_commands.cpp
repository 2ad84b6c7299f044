#include "kit_commands.hpp"

#include <zui/editor_session/transform_math.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/display.hpp>

#include "document.hpp"

namespace editor {

using namespace zui;

namespace {

Result<Scene> load_for_thumbnail(const std::string& path, const std::stop_token& stop) {
  gltf::Progress progress;
  auto loading =
      std::async(std::launch::async, [&] { return gltf::load(path, {.progress = &progress}); });
  // Not a std::stop_callback, for the reason that zui::Worker gives.
  while (loading.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (stop.stop_requested()) progress.cancel = true;
  }
  return loading.get().map([](gltf::Loaded&& file) { return std::move(file.scene); });
}

}  // namespace

bool dragging_asset(Ui& ui) { return dragged<AssetFile>(ui) != nullptr; }

KitCommands::KitCommands(EditorSession& session)
    : browser({{".gltf", ".glb"}, load_for_thumbnail}), session_(session) {}

KitCommands::~KitCommands() {
  if (reading_) reading_->progress.cancel = true;
}

Result<gltf::Kit> KitCommands::open(const std::string& path) {
  if (auto kit = gltf::Kit::placed_in(session_, path)) return *kit;
  return gltf::Kit::open(path, {.registry = session_.registry()});
}

void KitCommands::request(Ui& ui, std::string path, const gizmo::Landing& landing) {
  waiting_.push_back({std::move(path), landing, session_.epoch()});
  ui.request_pass();
}

std::optional<Result<gltf::Kit>> KitCommands::next_kit() {
  const std::string& path = waiting_.front().path;
  if (!reading_) {
    if (auto kit = gltf::Kit::placed_in(session_, path)) return *kit;
    reading_ = std::make_unique<Reading>();
    const gltf::LoadOptions options{.registry = session_.registry(),
                                    .progress = &reading_->progress};
    reading_->kit = std::async(std::launch::async, gltf::Kit::open, path, options);
  }
  if (reading_->kit.wait_for(Seconds(0)) != std::future_status::ready) return std::nullopt;
  return std::exchange(reading_, nullptr)->kit.get();
}

void KitCommands::place_what_is_ready(Ui& ui) {
  constexpr Seconds poll_interval{0.03};
  // An edit would cancel a drag that began while the file was being read.
  for (; !waiting_.empty() && !session_.transaction_live(); waiting_.pop_front()) {
    const std::optional<Result<gltf::Kit>> kit = next_kit();
    if (!kit) break;
    const Request& request = waiting_.front();
    if (!*kit) {
      session_.log(Severity::Error, kit->error().message);
    } else if (request.epoch != session_.epoch()) {
      session_.log(Severity::Warning,
                   request.path + " was not placed: the scene or the mode has changed");
    } else {
      (*kit)->place(session_, request.landing.rest((*kit)->bounds()));
    }
  }
  if (!waiting_.empty()) ui.wake_at(ui.now() + poll_interval);
}

void KitCommands::turn_preview(Ui& ui) {
  const bool dragging = dragging_asset(ui);
  if (!dragging) quarter_turns_ = 0;
  if (command(ui, {.shortcut = "[", .disabled = !dragging})) ++quarter_turns_;
  if (command(ui, {.shortcut = "]", .disabled = !dragging})) --quarter_turns_;
  quarter_turns_ %= 4;
}

void KitCommands::declare(Ui& ui, const gizmo::SceneViewport& view) {
  browser.update(ui);
  turn_preview(ui);
  if (command(ui, {.name = "Import…", .shortcut = "ctrl+i", .icon = Icon::Add})) choosing_ = true;
  for (std::string& path :
       multi_file_dialog(ui, "Import a model", choosing_,
                         {.start = browser.folder(), .extensions = ".glb .gltf"})) {
    request(ui, std::move(path), gizmo::landing_at(session_, view, view.bounds().center()));
  }
  place_what_is_ready(ui);
}

void KitCommands::panel(Ui& ui, const gizmo::SceneViewport& view) {
  if (std::optional<AssetFile> file = assets_panel(ui, browser)) {
    request(ui, std::move(file->path), gizmo::landing_at(session_, view, view.pointer()));
  }
}

void KitCommands::show_progress(Ui& ui) {
  const Theme& theme = ui.theme();
  const std::string& path = waiting_.front().path;
  row(ui,
      {.width = 280,
       .gap = 8,
       .padding = 8,
       .look = {theme.panel, theme.line, theme.control_radius}},
      [&] {
        set_floating(ui, {.anchor = {0.5F, 1}, .pivot = {0.5F, 1}, .offset = {0, -12}});
        progress_bar(ui, file_name(path), reading_->progress.fraction.load());
        if (icon_button(ui, Icon::Close, "Cancel the import")) reading_->progress.cancel = true;
      });
}

void KitCommands::drop_zone(Ui& ui, const gizmo::SceneViewport& view, FunctionRef<Id()> body) {
  box(ui, {.width = grow(), .height = grow()}, [&] {
    const Id viewport = body();
    const auto landing = [&] {
      gizmo::Landing at =
          gizmo::landing_at(session_, view, pointer_input(ui).position, modifiers(ui));
      at.rotation *= from_euler_degrees({0, 90.0 * quarter_turns_, 0});
      return at;
    };
    const Drop<AssetFile> drop = drop_target<AssetFile>(ui, {.feedback = false});
    if (drop.over != nullptr) gizmo::show_landing(ui, view, landing(), drop.over->bounds);
    const auto place = [&](const std::string& path) {
      request(ui, path, landing());
      set_focus(ui, viewport);
    };
    if (drop) place(drop.dropped->path);
    for (const std::string& path : take_dropped_files(ui)) place(path);
    if (reading_) show_progress(ui);
  });
}

}  // namespace editor
