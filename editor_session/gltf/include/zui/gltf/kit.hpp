#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>

namespace zui::gltf {

namespace detail {
struct KitData;
}

/// A glTF file that is ready to be placed into other scenes. It never changes, and a copy is cheap.
class Kit {
 public:
  /// Reads the file, on any thread. Give it the registry of the session that it is for.
  static Result<Kit> open(const std::string& path, const LoadOptions& options = {});
  /// The kit that `session` has placed from `path`, unless the file has changed since.
  static std::optional<Kit> placed_in(EditorSession& session, const std::string& path);

  /// The file's name, without its folder and extension.
  const std::string& name() const;
  /// Its Scene::content_bounds().
  const Bounds& bounds() const;
  /// What is not drawn, and what a placement leaves behind. Each starts with the file's name.
  std::span<const std::string> warnings() const;

  /// Adds a copy of the file's scene under a new root at `local`, as one undo step, and selects it.
  /// The root is a piece named for the file. All placements of a file share its meshes, materials
  /// and images, and the first logs warnings(). save() carries the file's own JSON and bytes over.
  Result<EntityId> place(EditorSession& session, const Trs& local = {}) const;

 private:
  explicit Kit(std::shared_ptr<const detail::KitData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::KitData> data_;
};

}  // namespace zui::gltf
