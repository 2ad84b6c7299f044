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

/// The kind of file that an AssetBrowser shows. The panel itself knows no format.
struct AssetFormat {
  /// In lower case, such as ".glb". Files match in any case.
  std::vector<std::string> extensions{};
  /// Reads a file for its thumbnail. It runs on another thread, and should heed the token.
  std::function<Result<Scene>(const std::string& path, std::stop_token stop)> load{};
};

/// One file of the panel. It is also the payload of a drag from there.
struct AssetFile {
  std::string path{};
  /// Empty until its thumbnail has been loaded.
  Bounds bounds{};
};

/// A folder of assets, with the thumbnails that have been in view. One other thread does all the
/// reading, a file at a time.
class AssetBrowser {
 public:
  explicit AssetBrowser(AssetFormat format);
  ~AssetBrowser();

  /// Starts to list a folder and those within it, to four levels and 10,000 files.
  void show_folder(std::string folder);
  /// Empty until one is chosen.
  const std::string& folder() const;
  /// Takes in what has been read. Call it in each pass, whether or not the panel is shown.
  void update(Ui& ui);
  /// Whether anything is being read, or waits for update().
  bool busy() const;

 private:
  friend std::optional<AssetFile> assets_panel(Ui& ui, AssetBrowser& browser, CallSite site);
  std::unique_ptr<detail::AssetLibrary> library_;
};

/// The browser's files as tiles in a list named "Asset files", with a filter and a folder chooser.
/// A tile can be dragged. Returns the file that was double-clicked, or on which Enter was pressed.
std::optional<AssetFile> assets_panel(Ui& ui, AssetBrowser& browser,
                                      CallSite site = CallSite::current());

}  // namespace zui
