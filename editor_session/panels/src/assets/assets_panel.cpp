#include <algorithm>

#include <zui/editor_session/view_camera.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "assets/asset_library.hpp"
#include "panel_parts.hpp"

namespace zui {
namespace {

using detail::AssetEntry;
using detail::AssetLibrary;
using detail::AssetPreview;

constexpr float tile_width = 80;
constexpr float picture_side = 72;
constexpr float tile_height = 96;
constexpr Seconds poll_interval{0.03};

struct AssetsView {
  std::string filter{};
  bool choosing = false;
  /// The entries that pass the filter, as of this revision of the library.
  std::vector<std::size_t> matches{};
  std::optional<Revision> revision{};
  /// A place in `matches`.
  std::optional<std::size_t> cursor{};
  /// The keys have moved the cursor, and its tile has yet to take the focus.
  bool cursor_moved = false;
  std::size_t tab_stop = 0;
  std::vector<std::size_t> in_view{};
};

void thumbnail(Ui& ui, const Result<AssetPreview>* preview) {
  const Theme& theme = ui.theme();
  if (!preview || !*preview) {
    set_look(ui, {.background = theme.tab_strip});
    set_icon(ui, preview ? Icon::Error : Icon::Cube,
             preview ? theme.error : theme.muted_text.faded(0.4F), 24);
    return;
  }
  constexpr double closer = 1.15;
  ViewCamera camera;
  camera.frame((*preview)->bounds, 1);
  camera.zoom(closer);
  show_scene(ui, {.pixels = snap_to_pixels(measured(ui).rect, ui.scale()), .scale = ui.scale()},
             {.camera = camera.camera(), .scene = (*preview)->scene, .grid = {.shown = false}});
}

class AssetTiles {
 public:
  AssetTiles(Ui& ui, AssetLibrary& library, AssetsView& view)
      : ui_(ui),
        library_(library),
        view_(view),
        columns_(
            static_cast<std::size_t>(std::max(1.0F, (measured(ui).rect.width - 16) / tile_width))) {
  }

  std::optional<AssetFile> show() {
    ListOptions options{.row_height = tile_height};
    if (view_.cursor_moved)
      options.reveal = static_cast<RowIndex>(view_.cursor.value_or(0) / columns_);
    const std::size_t count = view_.matches.size();
    std::optional<std::size_t> first;
    std::size_t end = 0;
    virtual_list(ui_, "Asset files", static_cast<RowIndex>((count + columns_ - 1) / columns_),
                 options, [&](RowIndex row) {
                   const std::size_t start = static_cast<std::size_t>(row) * columns_;
                   first = first.value_or(start);
                   end = std::min(start + columns_, count);
                   semantics(ui_, {.role = Role::None});
                   box(ui_, {.width = 4});
                   for (std::size_t at = start; at < end; ++at) {
                     column(ui_,
                            {.key = view_.matches[at],
                             .width = tile_width,
                             .height = tile_height,
                             .align_x = Align::Center,
                             .gap = 2,
                             .padding = {4, 4, 4, 0}},
                            [&] { tile(at); });
                   }
                 });
    view_.tab_stop =
        view_.cursor >= first && view_.cursor < end ? view_.cursor.value_or(0) : first.value_or(0);
    return activated_;
  }

 private:
  void tile(std::size_t at) {
    const std::size_t index = view_.matches[at];
    const AssetEntry& entry = library_.listing()->entries[index];
    const Result<AssetPreview>* preview = library_.preview(index);
    const auto file = [&] {
      return AssetFile{entry.path, preview && *preview ? (*preview)->bounds : Bounds()};
    };
    view_.in_view.push_back(index);

    const Response response =
        interact(ui_, {.focusable = true, .tab_stop = at == view_.tab_stop, .keys_click = false});
    if (view_.cursor == at && std::exchange(view_.cursor_moved, false)) set_focus(ui_, response.id);
    if (response.pressed || response.focus_gained) view_.cursor = at;
    if (response.double_clicked || take_key(ui_, "enter")) activated_ = file();
    if (response.focused) take_arrows(at);
    drag_source(ui_, response, {entry.name, Icon::Cube}, file);

    Look look = control_look(ui_.theme(), response, ButtonKind::Flat);
    if (view_.cursor == at) look.background = ui_.theme().selected_row;
    set_look(ui_, look);
    const bool failed = preview && !*preview;
    semantics(ui_, {.role = Role::ListItem,
                    .name = entry.name,
                    .value = failed    ? "unreadable"
                             : preview ? ""
                                       : "loading",
                    .selected = view_.cursor == at});
    tooltip(ui_, failed ? preview->error().message : entry.place);
    box(ui_, {.width = picture_side, .height = picture_side, .align_x = Align::Center},
        [&] { thumbnail(ui_, preview); });
    box(ui_, {.width = grow(), .align_x = Align::Center},
        [&] { set_text(ui_, entry.name, {.size = 11, .overflow = Overflow::EllipsisMiddle}); });
  }

  void take_arrows(std::size_t at) {
    const std::size_t last = view_.matches.size() - 1;
    const auto on = [&](Chord key, std::size_t to) {
      if (!take_key(ui_, key)) return;
      view_.cursor = std::min(to, last);
      view_.cursor_moved = true;
      ui_.request_pass();
    };
    on("left", at > 0 ? at - 1 : at);
    on("right", at + 1);
    on("up", at >= columns_ ? at - columns_ : at);
    on("down", at / columns_ < last / columns_ ? at + columns_ : at);
    on("home", 0);
    on("end", last);
  }

  Ui& ui_;
  AssetLibrary& library_;
  AssetsView& view_;
  std::size_t columns_;
  std::optional<AssetFile> activated_;
};

void find_matches(const AssetLibrary& library, AssetsView& view) {
  if (std::exchange(view.revision, library.revision()) == library.revision()) return;
  view.matches.clear();
  view.cursor.reset();
  view.cursor_moved = false;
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
    const std::string hint = "Filter " + folder.substr(folder.rfind('/') + 1);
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
  detail::empty_state(ui, Icon::FolderOpen, "No asset folder",
                      "Choose a folder of models, and drag them into the scene.");
  row(ui, {.width = grow(), .align_x = Align::Center, .padding = {0, 0, 0, 12}}, [&] {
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
    return AssetTiles(ui, library, view).show();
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
