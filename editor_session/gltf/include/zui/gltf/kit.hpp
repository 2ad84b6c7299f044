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

/// A glTF file, loaded for importing into other scenes. It is immutable, and cheap to copy.
class Kit {
 public:
  /// Reads the file, on any thread. Set LoadOptions::registry to that of the target session.
  static Result<Kit> open(const std::string& path, const LoadOptions& options = {});
  /// Returns the kit that `session` has imported from `path`, unless the file has changed since.
  static std::optional<Kit> placed_in(EditorSession& session, const std::string& path);

  /// The file's name, without its folder and extension.
  const std::string& name() const;
  /// The Scene::content_bounds() of the file's scene.
  const Bounds& bounds() const;
  /// What cannot be drawn or imported. Each line starts with the file's name.
  std::span<const std::string> warnings() const;

  /// Adds a copy of the file's scene under a new root at `local`, as one undo step, and selects it.
  /// The root is named after the file, and has a PieceComponent. All copies share meshes, materials
  /// and images, and the first logs warnings(). save() preserves the file's own JSON and bytes.
  Result<EntityId> place(EditorSession& session, const Trs& local = {}) const;

 private:
  explicit Kit(std::shared_ptr<const detail::KitData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::KitData> data_;
};

}  // namespace zui::gltf
