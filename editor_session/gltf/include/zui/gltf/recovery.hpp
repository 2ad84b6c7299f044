#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/seconds.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>

/// @file
/// Keeps unsaved edits through a crash. Any number of programs may share one recovery folder.

namespace zui::gltf {

namespace detail {
class RecoverySlot;
}

/// The unsaved edits of a program that has ended. No other program can claim them while this object
/// or a copy of it exists.
class Autosave {
 public:
  /// For claim_autosaves().
  explicit Autosave(std::shared_ptr<const detail::RecoverySlot> slot) : slot_(std::move(slot)) {}

  /// The file that was being edited, or empty for a scene that had none.
  const std::string& path() const;
  /// How long ago the autosave was written.
  std::chrono::seconds age() const;
  /// Loads the edited scene, with its hidden and locked flags, on any thread. Its Document saves to
  /// path(), and detects whether that file has changed since it was first opened. Of the original's
  /// files, only those outside the document's folder must still exist.
  Result<Loaded> load(const LoadOptions& options = {}) const;
  /// The text last given to Autosaver::set_notes(), or empty.
  std::string notes() const;
  /// Deletes the autosave permanently.
  void discard() const;

 private:
  std::shared_ptr<const detail::RecoverySlot> slot_;
};

/// Claims the autosaves in `folder` whose programs have ended, newest first. It skips those that a
/// newer version of ZUI wrote.
std::vector<Autosave> claim_autosaves(const std::string& folder);

/// Keeps an autosave while a session has unsaved edits. Use one for each session. A background
/// thread writes a copy of the scene, which update() keeps current incrementally. The destructor
/// waits for that thread, and leaves the autosave on disk for the next start.
class Autosaver {
 public:
  /// The minimum time between autosaves. An edit in progress delays the next by as much again.
  static constexpr Seconds interval{3};

  /// An empty `folder` turns autosaving off. The folder is created when it is first needed.
  explicit Autosaver(std::string folder = {});
  Autosaver(Autosaver&&) noexcept;
  Autosaver& operator=(Autosaver&&) noexcept;
  ~Autosaver();

  /// Call this at the end of each frame. It returns when to call it again even without input. A
  /// failure is logged in the session, and the next edit tries again.
  std::optional<Seconds> update(EditorSession& session, const Document& document, Seconds now);
  /// Stores your own text with the autosave, such as the cameras. The scene is not written again.
  void set_notes(std::string notes);
  /// Reports that the session now holds `recovered`. It is deleted once a newer one is on disk.
  void take_over(Autosave recovered);
  /// Autosaves any pending edit, and waits for the disk. Call it when the program must exit.
  void flush(EditorSession& session, const Document& document);
  /// Deletes the autosave, when the user abandons the edits. Only a new edit creates another.
  void discard();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gltf
