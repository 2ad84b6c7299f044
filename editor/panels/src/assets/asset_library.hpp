#pragma once

#include <atomic>
#include <map>
#include <span>
#include <thread>

#include <zui/editor_panels/assets.hpp>

namespace zui::detail {

struct AssetEntry {
  std::string path{};
  /// Without the extension.
  std::string name{};
  /// The path from the folder that is shown.
  std::string place{};
};

/// What a thumbnail is drawn from.
struct AssetPreview {
  SceneSnapshot scene{};
  Bounds bounds{};
  std::size_t bytes = 0;
};

struct AssetListing {
  std::vector<AssetEntry> entries{};
  /// Why it is empty or incomplete.
  std::string problem{};
};

/// The text in a form that is the same for upper and lower case.
std::string folded(std::string_view text);

/// What an AssetBrowser knows, apart from its picture.
class AssetLibrary {
 public:
  explicit AssetLibrary(AssetFormat format) : format_(std::move(format)) {}

  void show_folder(std::string folder);
  const std::string& folder() const { return folder_; }
  /// Null while the folder is being read.
  const AssetListing* listing() const { return listing_ ? &*listing_ : nullptr; }
  /// Grows when the listing changes.
  Revision revision() const { return revision_; }
  /// Null until the entry has been wanted and read.
  const Result<AssetPreview>* preview(std::size_t entry) const;

  /// Reads the first of these that has no preview, and gives up on a file that is not among them.
  void want(std::span<const std::size_t> entries);
  /// Takes a finished job's result.
  void poll();
  bool busy() const { return job_ != nullptr; }

 private:
  struct Job {
    /// Nothing for a listing.
    std::optional<std::size_t> entry{};
    AssetListing listing{};
    Result<AssetPreview> preview{};
    std::atomic<bool> done{false};
    /// Last, so that it is joined first.
    std::jthread thread{};
  };
  struct Cached {
    Result<AssetPreview> preview{};
    Revision wanted_at = 0;
  };

  void start(std::optional<std::size_t> entry);
  void make_room();

  AssetFormat format_;
  std::string folder_;
  std::optional<AssetListing> listing_ = AssetListing();
  Revision revision_ = 0;
  std::map<std::size_t, Cached> previews_;
  Revision wishes_ = 0;
  std::unique_ptr<Job> job_;
};

}  // namespace zui::detail
