#include <zui/base/path.hpp>
#include <zui/editor_session/view_camera.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "assets/asset_library.hpp"
#include "panel_parts.hpp"

namespace zui {
namespace {

using detail::AssetEntry;
using detail::AssetLibrary;
using detail::AssetPreview;

constexpr Vec2 tile_size{80, 100};
constexpr Seconds poll_interval{0.03};

struct AssetsView {
  std::string filter{};
  bool choosing = false;
  /// The entries that pass the filter, as of this revision of the library.
  std::vector<std::size_t> matches{};
  std::optional<Revision> revision{};
  /// A place in `matches`.
  std::optional<RowIndex> selected{};
  std::vector<std::size_t> in_view{};
};

void thumbnail(Ui& ui, const Result<AssetPreview>* preview) {
  const Theme& theme = ui.theme();
  if (!preview || !*preview) {
    if (preview)
      semantics(ui, {.role = Role::Image, .name = "Unreadable", .value = preview->error().message});
    set_look(ui, {.background = theme.tab_strip});
    set_icon(ui, preview ? Icon::Error : Icon::Cube,
             preview ? theme.error : theme.muted_text.faded(0.4F), 24);
    return;
  }
  constexpr double closer = 1.15;
  const Rect rect = measured(ui).rect;
  ViewCamera camera;
  camera.frame((*preview)->bounds, rect.width / rect.height);
  camera.zoom(closer);
  show_scene(ui, {.pixels = snap_to_pixels(rect, ui.scale()), .scale = ui.scale()},
             {.camera = camera.camera(), .scene = (*preview)->scene, .grid = {.shown = false}});
}

AssetFile file_of(const AssetLibrary& library, std::size_t entry) {
  const Result<AssetPreview>* preview = library.preview(entry);
  return {library.listing()->entries[entry].path,
          preview && *preview ? (*preview)->bounds : Bounds()};
}

std::optional<AssetFile> asset_tiles(Ui& ui, const AssetLibrary& library, AssetsView& view) {
  const std::vector<AssetEntry>& entries = library.listing()->entries;
  const auto entry_at = [&](RowIndex tile) { return view.matches[static_cast<std::size_t>(tile)]; };
  const auto item = [&](RowIndex tile) {
    return ListItem{.text = entries[entry_at(tile)].name, .selected = view.selected == tile};
  };
  const auto picture = [&](const Tile& tile) {
    const std::size_t entry = entry_at(tile.index);
    const Result<AssetPreview>* preview = library.preview(entry);
    view.in_view.push_back(entry);
    drag_source(ui, tile.response, {entries[entry].name, Icon::Cube},
                [&] { return file_of(library, entry); });
    tooltip(ui, preview && !*preview ? preview->error().message : entries[entry].place);
    box(ui, {.width = grow(), .height = grow(), .align_x = Align::Center},
        [&] { thumbnail(ui, preview); });
  };
  const ListResponse list =
      virtual_grid(ui, "Asset files", std::ssize(view.matches),
                   {.tile_size = tile_size, .gap = 0, .single = true}, item, picture);
  if (list.action != SelectAction::None) view.selected = list.to;
  if (!list.activated) return std::nullopt;
  return file_of(library, entry_at(*list.activated));
}

void find_matches(const AssetLibrary& library, AssetsView& view) {
  if (std::exchange(view.revision, library.revision()) == library.revision()) return;
  view.matches.clear();
  view.selected.reset();
  if (!library.listing()) return;
  const std::vector<AssetEntry>& entries = library.listing()->entries;
  const std::string wanted = detail::folded(view.filter);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (detail::folded(entries[i].place).find(wanted) != std::string::npos)
      view.matches.push_back(i);
  }
}

void folder_bar(Ui& ui, AssetLibrary& library, AssetsView& view) {
  const std::string& folder = library.folder();
  row(ui, {.width = grow(), .gap = 4, .padding = {8, 0}}, [&] {
    const std::string hint = "Filter " + path_text(to_path(folder).filename());
    if (text_field(ui, "Filter assets", view.filter,
                   {.label = LabelPlace::Hidden, .placeholder = hint, .icon = Icon::Search})
            .changed) {
      view.revision.reset();
    }
    if (icon_button(ui, Icon::Reset, "Read the folder again")) library.show_folder(folder);
    if (icon_button(ui, Icon::FolderOpen, "Choose a folder")) view.choosing = true;
  });
}

void invitation(Ui& ui, AssetsView& view) {
  column(ui,
         {.width = grow(),
          .height = grow().at_most(240),
          .align_x = Align::Center,
          .align_y = Align::Center},
         [&] {
           box(ui, {.width = grow(), .height = 112}, [&] {
             detail::empty_state(ui, Icon::FolderOpen, "No asset folder",
                                 "Choose a folder of models, and drag them into the scene.");
           });
           if (button(ui, "Choose a folder")) view.choosing = true;
         });
}

std::optional<AssetFile> folder_contents(Ui& ui, AssetLibrary& library, AssetsView& view) {
  find_matches(library, view);
  const detail::AssetListing* listing = library.listing();
  if (!listing) {
    detail::empty_state(ui, Icon::Folder, "Reading the folder…");
  } else if (view.matches.empty()) {
    detail::empty_state(ui, Icon::Search, listing->entries.empty() ? "No models here" : "No match",
                        listing->problem);
  } else {
    if (!listing->problem.empty()) {
      label(ui, listing->problem,
            {.width = grow(), .align = Align::Center, .color = ui.theme().warning, .size = 12});
    }
    return asset_tiles(ui, library, view);
  }
  return std::nullopt;
}

}  // namespace

AssetBrowser::AssetBrowser(AssetFormat format)
    : library_(std::make_unique<AssetLibrary>(std::move(format))) {}
AssetBrowser::~AssetBrowser() = default;

void AssetBrowser::show_folder(std::string folder) { library_->show_folder(std::move(folder)); }
const std::string& AssetBrowser::folder() const { return library_->folder(); }
bool AssetBrowser::busy() const { return library_->busy(); }

void AssetBrowser::update(Ui& ui) {
  library_->poll();
  if (busy()) ui.wake_at(ui.now() + poll_interval);
}

std::optional<AssetFile> assets_panel(Ui& ui, AssetBrowser& browser, CallSite site) {
  AssetLibrary& library = *browser.library_;
  const auto content = [&] {
    auto& view = state<AssetsView>(ui);
    if (auto folder = file_dialog(ui, "Choose a folder of assets", view.choosing,
                                  {.mode = FileDialogMode::Folder, .start = library.folder()})) {
      library.show_folder(std::move(*folder));
    }
    std::optional<AssetFile> activated;
    view.in_view.clear();
    if (library.folder().empty()) {
      invitation(ui, view);
    } else {
      folder_bar(ui, library, view);
      activated = column(ui, {.width = grow(), .height = grow()},
                         [&] { return folder_contents(ui, library, view); });
    }
    library.want(view.in_view);
    if (library.busy()) ui.wake_at(ui.now() + poll_interval);
    return activated;
  };
  return column(ui, {.width = grow(), .height = grow(), .gap = 4, .padding = {0, 6, 0, 4}}, content,
                site);
}

}  // namespace zui
