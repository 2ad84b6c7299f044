#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/editor_session/scene.hpp>

// Opens and saves glTF 2.0. Nothing here is tied to a thread. Every error is one line that starts
// with the file's path, and every warning is one line for the user to read.

namespace zui::gltf {

namespace detail {
struct DocumentState;
}

/// A file past one of these is refused before the memory for it is allocated.
struct Limits {
  /// For the document, and for each file that it refers to.
  std::uint64_t file_bytes = std::uint64_t{2} << 30U;
  std::size_t json_depth = 256;
  std::size_t nodes = 4'000'000;
  /// In pixels.
  std::uint32_t image_side = 16'384;
  /// For the parsed JSON and all buffers, images and geometry together, as they lie in memory.
  std::uint64_t decoded_bytes = std::uint64_t{8} << 30U;
  /// For the copies of meshes that GPU instancing makes. Instances past it are not drawn.
  std::uint64_t instance_bytes = std::uint64_t{512} << 20U;
};

/// Lets other threads watch one load or save, and stop a load.
struct Progress {
  /// Rises from 0 to 1.
  std::atomic<float> fraction{0};
  /// Set it, and the load soon fails.
  std::atomic<bool> cancel{false};
};

struct LoadOptions {
  /// An index into Document::scene_names(). None takes the file's own choice.
  std::optional<std::size_t> scene{};
  /// The components to read back, which also become the new scene's registry.
  ComponentRegistry registry{};
  Limits limits{};
  /// It must outlive the call.
  Progress* progress = nullptr;
};

/// A file as it was opened, which save() patches, and where it was last saved. Keep it beside the
/// Scene that came with it. A copy is cheap and independent.
class Document {
 public:
  /// The document of a scene that was made in code.
  Document();
  /// For load() and save().
  explicit Document(std::shared_ptr<const detail::DocumentState> state);
  // With no moves, a Document is never left empty.
  Document(const Document&) = default;
  Document& operator=(const Document&) = default;

  /// The absolute path that was last opened or saved, or empty.
  const std::string& path() const;
  /// The file's scenes, with "Scene 2" for one that has no name. A file may have none.
  std::span<const std::string> scene_names() const;
  /// The scene that was loaded. In a file with none, every node is shown.
  std::optional<std::size_t> shown_scene() const;
  /// Whether another program has written path() since. A file that is gone does not count.
  bool changed_on_disk() const;

  const detail::DocumentState& state() const { return *state_; }

 private:
  std::shared_ptr<const detail::DocumentState> state_;
};

struct Loaded {
  /// Each entity's node number is its index among the file's nodes.
  Scene scene{};
  Document document{};
  /// What could not be shown as the file asks, such as a missing texture.
  std::vector<std::string> warnings{};
};

/// Opens a .gltf or .glb file, telling them apart by content.
Result<Loaded> load(const std::string& path, const LoadOptions& options = {});

struct SaveOptions {
  /// Lets a save to Document::path() go ahead although the file is changed_on_disk().
  bool overwrite_changed = false;
  /// Copies or embeds the outside_files(), now and in the document's later saves. Otherwise the
  /// saved file points at them where they are.
  bool copy_outside_files = false;
  /// It must outlive the call.
  Progress* progress = nullptr;
};

struct Saved {
  /// What had to be arranged differently, and a line for each of the lists below that has news.
  std::vector<std::string> warnings{};
  /// The absolute paths of outside files that were pointed at, where others would have been copied.
  std::vector<std::string> outside_files{};
  /// Those of the files that the document used until this save, and no longer does. They stay.
  std::vector<std::string> unused_files{};
};

/// Writes `document` with the edits that `scene` has. The path's extension chooses .gltf or .glb.
/// On success it becomes document.path(); on failure the document and all files are as they were.
Result<Saved> save(Document& document, const Scene& scene, const std::string& path,
                   const SaveOptions& options = {});

/// The files that a save to `path` would copy or embed, but for lying outside the document's folder
/// or, for an import, outside its file's. It leaves out those that an earlier save has settled.
std::vector<std::string> outside_files(const Document& document, const Scene& scene,
                                       const std::string& path);

/// Whether the path ends in .gltf or .glb, in either case.
bool has_gltf_extension(const std::string& path);

}  // namespace zui::gltf
