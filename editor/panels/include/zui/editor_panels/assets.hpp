#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <zui/editor_session/scene.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

namespace detail {
class AssetLibrary;
}

/// Tells an AssetBrowser which files to show, and how to read them.
struct AssetFormat {
  /// In lower case, such as ".glb". Files match in any case.
  std::vector<std::string> extensions{};
  /// Reads a file for its thumbnail. It runs on another thread, and should return early on `stop`.
  std::function<Result<Scene>(const std::string& path, std::stop_token stop)> load{};
};

/// One file in the assets panel. It is also the payload of a drag from the panel.
struct AssetFile {
  std::string path{};  ///< The file's path.
  Bounds bounds{};     ///< The model's bounding box. Empty until its thumbnail has loaded.
};

/// The state of an assets_panel(): a folder's files, and the thumbnails that have been in view. One
/// background thread reads the files, one at a time.
class AssetBrowser {
 public:
  explicit AssetBrowser(AssetFormat format);
  ~AssetBrowser();

  /// Starts listing a folder and its subfolders, up to four levels and 10,000 files.
  void show_folder(std::string folder);
  /// The listed folder. Empty until one is chosen.
  const std::string& folder() const;
  /// Collects the background thread's results. Call it in each pass, even if the panel is hidden.
  void update(Ui& ui);
  /// Whether files are being read, or results are waiting for update().
  bool busy() const;

 private:
  friend std::optional<AssetFile> assets_panel(Ui& ui, AssetBrowser& browser, CallSite site);
  std::unique_ptr<detail::AssetLibrary> library_;
};

/// The browser's files as tiles in a list named "Asset files", with a filter and a folder chooser.
/// A tile can be dragged. Returns the file that was double-clicked, or on which Enter was pressed.
///
///     if (const auto file = assets_panel(ui, browser)) name = file->path;
std::optional<AssetFile> assets_panel(Ui& ui, AssetBrowser& browser,
                                      CallSite site = CallSite::current());

}  // namespace zui
