#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <zui/base/seconds.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>

// Looks after the data of a document that a session is editing.

namespace zui::gltf {

/// Makes saves also leave out what nothing used when the file was opened, as one undo step. Returns
/// how many bytes that frees, in the document and its files. With none to free, it adds no step.
/// An error is logged as well as returned.
Result<std::uint64_t> remove_unused_data(EditorSession& session, const Document& document);

/// Shows each texture of the document and of its imports as its file has it now. A reload is no
/// edit: it adds no undo step, and leaves nothing to save.
class TextureWatcher {
 public:
  /// How often its thread looks at the files.
  static constexpr Seconds interval{0.5};

  /// A thread of its own reads the files, and calls `wake` when update() has something to show.
  /// With no `wake`, each update() looks at them itself.
  explicit TextureWatcher(std::function<void()> wake = {});
  TextureWatcher(TextureWatcher&&) noexcept;
  TextureWatcher& operator=(TextureWatcher&&) noexcept;
  ~TextureWatcher();

  /// Call it at the start of each frame.
  void update(EditorSession& session, const Document& document);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gltf
