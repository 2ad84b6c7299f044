#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <zui/base/seconds.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>

// Looks after the data of a document that a session is editing.

namespace zui::gltf {

/// Makes later saves also omit data that was already unused when the file was opened, as one undo
/// step. Returns the bytes saved in the document and its files. If that is zero, it adds no step.
/// An error is both logged and returned.
Result<std::uint64_t> remove_unused_data(EditorSession& session, const Document& document);

/// Reloads the textures of a document and its imports when their files change. A reload adds no
/// undo step, and does not make the session dirty.
class TextureWatcher {
 public:
  /// How often the background thread checks the files.
  static constexpr Seconds interval{0.5};

  /// With `wake`, a background thread reads the files, and calls `wake` when update() has a new
  /// texture to show. Without it, each update() checks the files itself.
  explicit TextureWatcher(std::function<void()> wake = {});
  TextureWatcher(TextureWatcher&&) noexcept;
  TextureWatcher& operator=(TextureWatcher&&) noexcept;
  ~TextureWatcher();

  /// Applies reloaded textures. Call it at the start of each frame.
  void update(EditorSession& session, const Document& document);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gltf
