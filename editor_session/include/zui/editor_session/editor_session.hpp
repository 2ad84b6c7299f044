#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/editor_session/operation.hpp>
#include <zui/editor_session/scene.hpp>
#include <zui/editor_session/selection.hpp>
#include <zui/editor_session/transaction.hpp>

namespace zui {

enum class EditorMode : std::uint8_t { Edit, Play };
enum class Severity : std::uint8_t { Info, Warning, Error };

/// One line for the user to read.
struct Message {
  Severity severity = Severity::Info;
  std::string text{};
  /// How many times in a row it was logged.
  std::size_t count = 1;
  /// Grows from each message to the next, and stays as older ones are dropped.
  Revision serial = 0;
};

/// The undo steps, oldest first. The session's undo(), redo() and jump_to() move through them.
class History {
 public:
  virtual ~History() = default;
  virtual std::size_t size() const = 0;
  /// Such as "Move Crate 2", for a `step` below size().
  virtual std::string_view label(std::size_t step) const = 0;
  /// What came before the first step: the load, or the last step that the budget dropped.
  virtual std::string_view start_label() const = 0;
  /// How many steps are applied, which is the position that jump_to() takes.
  virtual std::size_t undo_count() const = 0;
  std::size_t redo_count() const { return size() - undo_count(); }
  /// Whether the applied steps differ from those at the last load or save.
  virtual bool dirty() const = 0;
  virtual std::size_t bytes() const = 0;
  virtual Revision revision() const = 0;
};

enum class ActorEvent : std::uint8_t { Preview, Commit, Cancel, Undo, Redo, Play, Stop };

/// A host's object that stands behind an entity.
class Actor {
 public:
  virtual ~Actor() = default;
  /// Called after each change to the entity or to its world transform, with the scene up to date.
  /// The entity may have been deleted. It must not change the session.
  virtual void on_edit(ActorEvent event, const Scene& scene, EntityId entity) = 0;
};

struct SessionOptions {
  /// The oldest steps are dropped beyond this, though never the newest.
  std::size_t history_bytes = std::size_t{256} << 20U;
  /// The oldest messages are dropped beyond this.
  std::size_t max_messages = 1000;
};

/// A scene being edited: its selection, history and mode. Use it from one thread.
///
/// Each edit is one undo step, and cancels a live transaction first. An edit that is refused
/// changes nothing, and its error is logged as well as returned.
class EditorSession {
 public:
  explicit EditorSession(Scene scene = Scene(), SessionOptions options = {});
  EditorSession(EditorSession&&) noexcept;
  EditorSession& operator=(EditorSession&&) noexcept;
  ~EditorSession();

  // The document

  /// Always up to date, with any live preview in it. The reference lasts as long as the session.
  const Scene& scene() const;
  /// The same, without what a simulation has changed in Play mode.
  const Scene& edited_scene() const;
  /// The scene for drawing. Selected entities and their descendants are highlighted.
  SceneSnapshot snapshot();
  /// Replaces the scene, in Edit mode, with no history, selection or actors. Registered kinds of
  /// component carry over. `label` becomes History::start_label().
  void load(Scene scene, std::string label = "Open");
  /// Grows on each load and change of mode. After a load, old IDs may name other entities.
  Revision epoch() const;
  /// The scene's registry. Give a copy to a loader.
  ComponentRegistry& registry();
  /// Cancels any transaction, then calls `write`. If that succeeds, the history is no longer dirty.
  Result<> save(FunctionRef<Result<>(const Scene&)> write);
  /// The same for a save that runs while the editing goes on. It gives a copy of the scene for
  /// another thread, whose derived state waits for an update().
  Result<Scene> begin_save();
  /// Ends the oldest save that has begun. After a success, the state that it copied is the saved
  /// one. An error is logged.
  void end_save(const Result<>& written);
  /// Whether there is anything to save. A preview does not count.
  bool dirty() const { return history().dirty(); }
  /// Makes it dirty until the next save or load, for a scene that differs from its file.
  void mark_unsaved();
  /// Swaps in assets that mean the same, such as with a texture read again. It is no undo step.
  void refresh_assets(std::shared_ptr<const SceneAssets> assets);

  // Selection and editor state, which are not undo steps

  const SelectionModel& selection() const;
  /// The selected entities that have no selected ancestor, until the selection or scene changes.
  std::span<const EntityId> selection_roots() const;
  /// The world box around the selected entities and their descendants.
  Bounds selection_bounds() const;
  /// A change of selection cancels a live transaction. Entities not in the scene are ignored.
  void select(std::span<const EntityId> entities, SelectMode mode = SelectMode::Replace);
  void select(EntityId entity, SelectMode mode = SelectMode::Replace);
  /// Selects every entity that is neither hidden nor locked.
  void select_all();
  void select_grid();
  void clear_selection();
  void set_hidden(EntityId entity, bool hidden);
  void set_locked(EntityId entity, bool locked);
  /// The same for many, which visits their descendants only once.
  void set_hidden(std::span<const EntityId> entities, bool hidden);
  void set_locked(std::span<const EntityId> entities, bool locked);

  // Gestures. One transaction is live at a time: beginning another cancels it.

  /// The step is named from `verb`: "Move" gives "Move Crate 2" or "Move 4 objects".
  Result<TransformTransaction> begin_transform(std::string_view verb,
                                               std::span<const EntityId> targets);
  Result<GridTransaction> begin_grid(std::string label);
  Result<OperationTransaction> begin(std::string label);
  bool transaction_live() const;

  // Whole edits

  Result<> apply(std::string label, std::unique_ptr<Operation> operation);
  /// Makes all the edits in `body` one step. If it fails or throws, they are all taken back.
  Result<> group(std::string label, FunctionRef<Result<>()> body);
  /// Adds an entity, with the next free node number, and selects it.
  Result<EntityId> create(EntityOptions options = {});
  /// Deletes the entities and their descendants. A mesh that loses a joint keeps its shape.
  Result<> remove(std::span<const EntityId> entities);
  /// Copies the topmost of the entities with their descendants and rigs, and selects the copies.
  /// A copy of "Crate" or "Crate 1" is named "Crate 2", or one more than its highest sibling.
  Result<std::vector<EntityId>> duplicate(std::span<const EntityId> entities);
  Result<> rename(EntityId entity, std::string name);
  /// Reparents or reorders the topmost of the entities, keeping their world transforms and their
  /// paths, under a helper where that takes shear. Refuses a cycle or a singular parent.
  Result<> reparent(std::span<const EntityId> entities, Placement placement);

  // History. With a transaction live, these cancel it and do nothing else.

  const History& history() const;
  /// Each returns whether it moved.
  bool undo();
  bool redo();
  /// Undoes or redoes until `undo_count` steps are applied.
  bool jump_to(std::size_t undo_count);

  // Modes

  EditorMode mode() const;
  /// Play refuses edits, undo and saving. Going back to Edit restores the scene exactly.
  void set_mode(EditorMode mode);
  /// Lets an animation or a game change the scene, in Play mode only.
  Result<> simulate(FunctionRef<void(Scene&)> step);

  // Actors and messages

  /// Binds until the next load, through any delete and undo. Null unbinds.
  void bind_actor(EntityId entity, std::shared_ptr<Actor> actor);
  void log(Severity severity, std::string text);
  /// Oldest first.
  std::span<const Message> messages() const;
  Revision messages_revision() const;
  void clear_messages();

  /// The session's one `T`, made on first use, for what the tools on it share. It keeps its address
  /// until the session ends, and is no part of the document.
  template <class T>
  T& attachment() {
    std::any& slot = attachment_slot(typeid(T));
    if (!slot.has_value()) slot = std::make_shared<T>();
    return *std::any_cast<const std::shared_ptr<T>&>(slot);
  }

 private:
  std::any& attachment_slot(const std::type_info& type);

  std::unique_ptr<detail::SessionState> state_;
};

}  // namespace zui
