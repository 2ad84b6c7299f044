#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/seconds.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>

// Keeps unsaved edits through a crash. Any number of programs may share one recovery folder.

namespace zui::gltf {

namespace detail {
class RecoverySlot;
}

/// The edits that a program left unsaved. While it or a copy lasts, no other program can claim it.
class Autosave {
 public:
  /// For claim_autosaves().
  explicit Autosave(std::shared_ptr<const detail::RecoverySlot> slot) : slot_(std::move(slot)) {}

  /// The file that was being edited, or empty for a scene that had none.
  const std::string& path() const;
  /// How long ago it was written.
  std::chrono::seconds age() const;
  /// The edited scene, with a Document that saves to path() and knows whether that has changed
  /// since it was opened. What was hidden or locked still is. Of the original's files, it
  /// needs only those outside the document's folder. Safe on any thread.
  Result<Loaded> load(const LoadOptions& options = {}) const;
  /// What Autosaver::set_notes() was last given, or empty.
  std::string notes() const;
  /// Deletes it for good.
  void discard() const;

 private:
  std::shared_ptr<const detail::RecoverySlot> slot_;
};

/// The autosaves in `folder` whose programs have ended, newest first. Those that a newer version
/// wrote are left alone.
std::vector<Autosave> claim_autosaves(const std::string& folder);

/// Keeps an autosave for as long as a session is dirty. A thread of its own writes it from a copy
/// of the scene, which update() keeps current: only what changed, and a slice at a time. Destroying
/// it waits for that thread, and leaves the autosave for the next start. Use one for a session.
class Autosaver {
 public:
  /// The least time between two autosaves. A live gesture puts the next off by as much again.
  static constexpr Seconds interval{3};

  /// With an empty folder, it does nothing. The folder is created when it is first needed.
  explicit Autosaver(std::string folder = {});
  Autosaver(Autosaver&&) noexcept;
  Autosaver& operator=(Autosaver&&) noexcept;
  ~Autosaver();

  /// Call it at the end of each frame. Returns when to call it again even if nothing happens. A
  /// failure is logged in the session, and the next edit tries again.
  std::optional<Seconds> update(EditorSession& session, const Document& document, Seconds now);
  /// Text of your own to keep beside the autosave, such as the cameras. Call it when that changes,
  /// which does not write the scene again.
  void set_notes(std::string notes);
  /// Says that the session now holds `recovered`, which is deleted once a newer autosave is safe.
  void take_over(Autosave recovered);
  /// Autosaves any edit that is still waiting, and waits for the disk. For a program that must end.
  void flush(EditorSession& session, const Document& document);
  /// Deletes the autosave, for when the user gives up the edits. Only a new edit makes another.
  void discard();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace zui::gltf
