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

/// One entry of the session's log, for the user to read.
struct Message {
  Severity severity = Severity::Info;  ///< How serious it is.
  std::string text{};                  ///< One line.
  std::size_t count = 1;               ///< How many times in a row it was logged.
  Revision serial = 0;  ///< Increases with each message, and survives the dropping of older ones.
};

/// The undo steps, oldest first. The session's undo(), redo() and jump_to() move through them.
class History {
 public:
  virtual ~History() = default;
  virtual std::size_t size() const = 0;
  /// Returns a step's name, such as "Move Crate 2". `step` must be below size().
  virtual std::string_view label(std::size_t step) const = 0;
  /// Names the state before the first step: the load, or the last step dropped to save memory.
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

/// Implement this to keep one of your own objects in step with an entity.
class Actor {
 public:
  virtual ~Actor() = default;
  /// Called after each change to the entity or to its world transform, with the scene up to date.
  /// The entity may have been deleted. It must not change the session.
  virtual void on_edit(ActorEvent event, const Scene& scene, EntityId entity) = 0;
};

/// Options for an EditorSession.
struct SessionOptions {
  /// The undo history's memory budget. Past it, the oldest steps are dropped, but never the newest.
  std::size_t history_bytes = std::size_t{256} << 20U;
  std::size_t max_messages = 1000;  ///< Past this many, the oldest messages are dropped.
};

/// A scene being edited, with its selection, undo history and mode. Use it from one thread. Each
/// edit is one undo step, and first cancels any transaction in progress. A refused edit changes
/// nothing, and its error is both logged and returned.
///
///     if (const auto crate = session.create({.name = "Crate"})) session.undo();
class EditorSession {
 public:
  explicit EditorSession(Scene scene = Scene(), SessionOptions options = {});
  EditorSession(EditorSession&&) noexcept;
  EditorSession& operator=(EditorSession&&) noexcept;
  ~EditorSession();

  // The document

  /// The current scene, including a transaction's preview. The reference is valid for the session.
  const Scene& scene() const;
  /// The scene without the changes that a simulation has made in Play mode.
  const Scene& edited_scene() const;
  /// Returns the scene for drawing, with the selected entities and their descendants highlighted.
  SceneSnapshot snapshot();
  /// Replaces the scene, switches to Edit mode, and clears the history, selection and actors.
  /// Registered component types are kept. `label` becomes History::start_label().
  void load(Scene scene, std::string label = "Open");
  /// Increases on each load and change of mode. After a load, old IDs may name other entities.
  Revision epoch() const;
  /// The scene's registry. Give a copy to a loader.
  ComponentRegistry& registry();
  /// Cancels any transaction, then calls `write`. If that succeeds, the history is no longer dirty.
  Result<> save(FunctionRef<Result<>(const Scene&)> write);
  /// Starts a save that runs while editing continues. It returns a copy of the scene for another
  /// thread. Call Scene::update() on the copy before reading derived state, such as world().
  Result<Scene> begin_save();
  /// Ends the oldest begin_save(). On success, its copy counts as saved. An error is logged.
  void end_save(const Result<>& written);
  /// Whether there are unsaved edits. A preview does not count.
  bool dirty() const { return history().dirty(); }
  /// Sets dirty() until the next save or load, for a scene that differs from its file.
  void mark_unsaved();
  /// Replaces the assets with equivalent ones, as after reloading a texture. It adds no undo step.
  void refresh_assets(std::shared_ptr<const SceneAssets> assets);

  // Selection and editor state, which are not undo steps

  const SelectionModel& selection() const;
  /// The selected entities with no selected ancestor. Valid until the selection or scene changes.
  std::span<const EntityId> selection_roots() const;
  /// The world bounding box of the selected entities and their descendants.
  Bounds selection_bounds() const;
  /// Changes the selection, which cancels any transaction. Entities not in the scene are ignored.
  void select(std::span<const EntityId> entities, SelectMode mode = SelectMode::Replace);
  void select(EntityId entity, SelectMode mode = SelectMode::Replace);
  /// Selects every entity that is neither hidden nor locked.
  void select_all();
  void select_grid();
  void clear_selection();
  void set_hidden(EntityId entity, bool hidden);
  void set_locked(EntityId entity, bool locked);
  /// Faster for many entities, because it visits their descendants only once.
  void set_hidden(std::span<const EntityId> entities, bool hidden);
  void set_locked(std::span<const EntityId> entities, bool locked);

  // Gestures. One transaction is live at a time: beginning another cancels it.

  /// Starts a drag. `verb` names the undo step: "Move" gives "Move Crate 2" or "Move 4 objects".
  Result<TransformTransaction> begin_transform(std::string_view verb,
                                               std::span<const EntityId> targets);
  Result<GridTransaction> begin_grid(std::string label);
  Result<OperationTransaction> begin(std::string label);
  bool transaction_live() const;

  // Whole edits

  Result<> apply(std::string label, std::unique_ptr<Operation> operation);
  /// Makes all the edits in `body` one undo step. If `body` fails or throws, they are all reverted.
  Result<> group(std::string label, FunctionRef<Result<>()> body);
  /// Adds an entity, with the next free node number, and selects it.
  Result<EntityId> create(EntityOptions options = {});
  /// Deletes the entities and their descendants. A mesh that loses a joint keeps its shape.
  Result<> remove(std::span<const EntityId> entities);
  /// Copies the topmost of the entities with their descendants and rigs, and selects the copies.
  /// A copy of "Crate" or "Crate 1" is named "Crate 2", or one more than its highest sibling.
  Result<std::vector<EntityId>> duplicate(std::span<const EntityId> entities);
  Result<> rename(EntityId entity, std::string name);
  /// Reparents or reorders the topmost of the entities, keeping their world transforms and
  /// animation paths. If that needs shear, it inserts a HelperComponent parent. It refuses a cycle,
  /// and a parent whose transform is singular.
  Result<> reparent(std::span<const EntityId> entities, Placement placement);

  // History. With a transaction live, these cancel it and do nothing else.

  const History& history() const;
  /// Undoes one step. Like redo() and jump_to(), it returns whether the history's position changed.
  bool undo();
  bool redo();
  /// Undoes or redoes until `undo_count` steps are applied.
  bool jump_to(std::size_t undo_count);

  // Modes

  EditorMode mode() const;
  /// Play refuses edits, undo and saving. Returning to Edit restores the scene exactly.
  void set_mode(EditorMode mode);
  /// Lets an animation or a game change the scene, in Play mode only.
  Result<> simulate(FunctionRef<void(Scene&)> step);

  // Actors and messages

  /// Binds `actor` to `entity` until the next load, even across deletion and undo. Null unbinds.
  void bind_actor(EntityId entity, std::shared_ptr<Actor> actor);
  void log(Severity severity, std::string text);
  /// The log, oldest first.
  std::span<const Message> messages() const;
  Revision messages_revision() const;
  void clear_messages();

  /// Returns the session's single `T`, created on first use, for state that its tools share. It
  /// keeps its address until the session ends, and is not saved.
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
