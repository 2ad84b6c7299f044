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

/// @file
/// Opens and saves glTF 2.0. Nothing here is tied to a thread. Every error is one line that starts
/// with the file's path, and every warning is one line for the user to read.

namespace zui::gltf {

namespace detail {
struct DocumentState;
}

/// Size limits for loading. A file past one is refused before the memory for it is allocated.
struct Limits {
  std::uint64_t file_bytes = std::uint64_t{2} << 30U;  ///< For each file. Default: 2 GiB.
  std::size_t json_depth = 256;                        ///< The deepest nesting of the JSON.
  std::size_t nodes = 4'000'000;                       ///< The most nodes.
  std::uint32_t image_side = 16'384;                   ///< An image's width or height, in pixels.
  /// The memory for the parsed JSON, buffers, images and geometry together. Default: 8 GiB.
  std::uint64_t decoded_bytes = std::uint64_t{8} << 30U;
  /// The memory for meshes expanded from GPU instancing. Instances past it are not drawn.
  std::uint64_t instance_bytes = std::uint64_t{512} << 20U;
};

/// Lets other threads watch a load or a save, and cancel a load.
struct Progress {
  std::atomic<float> fraction{0};   ///< Rises from 0 to 1.
  std::atomic<bool> cancel{false};  ///< Set this to make the load fail soon.
};

/// Options for load().
struct LoadOptions {
  /// An index into Document::scene_names(). Default: the file's default scene.
  std::optional<std::size_t> scene{};
  ComponentRegistry registry{};  ///< Your component types to read. It becomes the scene's registry.
  Limits limits{};               ///< Larger files are refused.
  Progress* progress = nullptr;  ///< Optional. It must outlive the call.
};

/// The original contents of an opened file, which save() patches, and the path of its last save.
/// Keep it with the Scene that was loaded with it. A copy is cheap and independent.
class Document {
 public:
  /// Makes the document for a scene that was built in code.
  Document();
  /// For load() and save().
  explicit Document(std::shared_ptr<const detail::DocumentState> state);
  // With no moves, a Document is never left empty.
  Document(const Document&) = default;
  Document& operator=(const Document&) = default;

  /// The absolute path that was last opened or saved, or empty.
  const std::string& path() const;
  /// The names of the file's scenes, which may be none. An unnamed one is called, say, "Scene 2".
  std::span<const std::string> scene_names() const;
  /// The index of the loaded scene. Empty for a file with no scenes, whose nodes are all shown.
  std::optional<std::size_t> shown_scene() const;
  /// Whether another program has written path() since the load or save. Deleting it does not count.
  bool changed_on_disk() const;

  const detail::DocumentState& state() const { return *state_; }

 private:
  std::shared_ptr<const detail::DocumentState> state_;
};

/// The result of load().
struct Loaded {
  Scene scene{};        ///< Each entity's node number is its index among the file's nodes.
  Document document{};  ///< Pass this to save().
  std::vector<std::string> warnings{};  ///< What could not be shown, such as a missing texture.
};

/// Opens a .gltf or .glb file, telling them apart by content.
///
///     if (auto file = gltf::load("a.glb")) gltf::save(file->document, file->scene, "b.gltf");
Result<Loaded> load(const std::string& path, const LoadOptions& options = {});

/// Options for save().
struct SaveOptions {
  /// Allows saving to Document::path() even if another program has changed that file.
  bool overwrite_changed = false;
  /// Copies or embeds the outside_files(), in this and later saves of the document. If false, the
  /// saved file refers to them where they are.
  bool copy_outside_files = false;
  Progress* progress = nullptr;  ///< Optional. It must outlive the call.
};

/// The result of save().
struct Saved {
  /// What had to be stored differently, and a summary of each list below that has new entries.
  std::vector<std::string> warnings{};
  /// The absolute paths of the outside_files() that were referred to instead of copied.
  std::vector<std::string> outside_files{};
  /// The absolute paths of files that the document has stopped using. They are not deleted.
  std::vector<std::string> unused_files{};
};

/// Writes `document`, patched with the edits in `scene`. The path's extension chooses .gltf or
/// .glb. On success, `path` becomes Document::path(). A failure changes no file, nor the document.
Result<Saved> save(Document& document, const Scene& scene, const std::string& path,
                   const SaveOptions& options = {});

/// Returns the files that a save to `path` would copy or embed, were they not outside the
/// document's folder (for an import, outside the imported file's). It omits those that an earlier
/// save decided.
std::vector<std::string> outside_files(const Document& document, const Scene& scene,
                                       const std::string& path);

/// Whether the path ends in .gltf or .glb, in either case.
bool has_gltf_extension(const std::string& path);

}  // namespace zui::gltf
