#pragma once

// A Context and what a host gives it. What it gives back holds scene views, and so needs glm: that
// is in <zui/ui/context.hpp>, which includes this.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/ui/events.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/trace.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

class FontLookup;
class TextEngine;
struct FrameOutput;
struct PickResult;
namespace detail {
class Core;
class OverlaySwitch;
}  // namespace detail

/// A function that declares a whole UI. It runs once in every pass.
using UiFunction = std::function<void(Ui&)>;

/// The system's clipboard. The host (the program that owns the window) implements it.
class Clipboard {
 public:
  virtual ~Clipboard() = default;
  virtual std::string text() = 0;
  virtual void set_text(std::string_view text) = 0;
  /// Called for a menu's Paste. A host that has to fetch the text first, as a browser does, returns
  /// true, and sends Ctrl+V once text() has it. By default it returns false, and the paste goes on.
  virtual bool defer_paste() { return false; }
  /// Whether there is a primary selection, as on X11: what the user selects is offered to other
  /// programs, and a middle click pastes it. Without one, the next two are never called.
  virtual bool has_primary() const { return false; }
  virtual std::string primary_text() { return {}; }
  virtual void set_primary_text(std::string_view /*text*/) {}
  /// Why a read gave up since the last call, for the host to show. Empty if none did.
  virtual std::string take_error() { return {}; }
};

/// Settings for a new Context.
struct ContextOptions {
  Theme theme{};                           ///< Default: the dark theme.
  std::shared_ptr<Clipboard> clipboard{};  ///< Default: one that is private to the context.
  /// Finds fallback fonts. Default: only the embedded fonts and those added to the text engine.
  std::shared_ptr<FontLookup> system_fonts{};
  /// For debugging: always runs retained() bodies, and reports those whose cached content is stale.
  bool check_retained = false;
  /// Toggles the inspector; the UI never sees it. None: no inspector.
  Key inspector_key = Key::F12;
  /// Contexts that share a Recorder need different slots, to keep texture and request IDs apart.
  std::uint8_t slot = 0;
};

/// The state of an OS window that the host has opened for an entry of FrameOutput::windows.
struct WindowInput {
  Id id = Id::None;  ///< Its WindowOutput::id.
  PixelVec size{};   ///< In physical pixels, each side at most 32,767.
  float scale = 1;   ///< Physical pixels per logical pixel.
  /// The content's top left corner on the desktop, in physical pixels. Leave it empty if it is
  /// unknown, or while the window is minimised. A drag needs it to reach another window.
  std::optional<PixelVec> position{};
  bool maximized = false;  ///< Its size and position are then not stored.
};

/// What the host tells a Context about one frame.
struct FrameInput {
  PixelVec size{};  ///< The window's size in physical pixels, each side at most 32,767.
  float scale = 1;  ///< Physical pixels per logical pixel.
  Seconds now{};    ///< The current time, on the same steady clock as Event::time.
  /// The part of the window that the UI is laid out in and clipped to, in logical pixels. Default:
  /// all of it. Popups may leave the area, and positions stay relative to the window.
  std::optional<Rect> area{};
  /// Hides the pointer from the UI in this frame: nothing is hovered, a drag is cancelled, and a
  /// press only closes popups and clears the focus. Keep pushing every event.
  bool withhold_pointer = false;
  /// Hides all keys but the modifiers from the UI in this frame. The focus stays where it is.
  bool withhold_keyboard = false;
  /// Whether the host opens the OS windows in FrameOutput::windows. If not, that list stays empty,
  /// and those windows float inside the main one.
  bool can_open_windows = false;
  std::optional<PixelVec> position{};  ///< The main window's; see WindowInput::position.
  std::vector<WindowInput> windows{};  ///< The open OS windows, other than the main one.
};

/// A report of misuse of the toolkit, such as a duplicate key.
struct Diagnostic {
  std::string message{};  ///< What is wrong.
  CallSite site{};        ///< The call that caused it.
};

/// Formats a diagnostic as "file:line: message".
std::string to_string(const Diagnostic& diagnostic);

/// Keeps the current box from setting FrameOutput::wants_pointer and FrameOutput::wants_keyboard in
/// this frame, for a viewport whose camera the host controls. The box still gets its input, and
/// controls on top of it still set the flags.
void leave_input_to_host(Ui& ui);

/// Runs a program's UI: it takes events, calls a UI function, and returns what to draw. It has no
/// window, clock or GPU of its own. Use each context from one thread at a time.
///
///     Context context;
///     context.push_event({Seconds(0), PointerMoveEvent{{40, 12}}});
///     const auto& out = context.run_frame({.size = {800, 600}}, [](Ui& ui) { label(ui, "Hi"); });
class Context {
 public:
  /// The most passes in one frame. Remaining work waits for the next frame.
  static constexpr int max_passes = 32;

  explicit Context(const ContextOptions& options = {});
  Context(Context&& other) noexcept;
  Context& operator=(Context&& other) noexcept;
  ~Context();

  void push_event(Event event);  ///< Queues an event for the next frame.
  /// Queues the result of a pick. The viewport that requested it receives it in the next frame.
  void push_pick_result(PickResult result);

  /// Runs `body` one or more times, then lays out and paints. The result is valid until the next
  /// call. If `body` throws, the exception propagates and the context stays usable.
  const FrameOutput& run_frame(const FrameInput& input, FunctionRef<void(Ui&)> body);

  /// Has the next frame end any edit: typing is committed, and a drag is restored. Returns whether
  /// there is one. Call it, and run that frame, before closing the window.
  bool end_edits();

  void set_theme(const Theme& theme);  ///< Replaces the theme of the whole window.
  void set_assisted(bool assisted);    ///< Sets Ui::assisted(), from the next frame on.
  TextEngine& text_engine();           ///< Returns the text engine, for adding fonts.

  /// Returns the last frame's semantic (accessibility) tree. Its root is the window. Here and
  /// below, `window` is a WindowOutput::id, or by default the main window.
  SemanticNode semantic_tree(Id window = Id::None) const;
  /// Paints the last frame again and records where each part came from, for tests and tools.
  FrameTrace trace(Id window = Id::None);
  /// Returns the semantic node that a press at `position` would reach. If a popup or a modal blocks
  /// that position, returns the popup's node.
  Id node_at(Vec2d position, Id window = Id::None) const;
  /// Returns the pointer's position after the events processed so far, or nothing before the first.
  std::optional<Vec2d> pointer() const;
  /// Returns the box that has captured the pointer, or Id::None.
  Id capture_owner() const;

 private:
  std::unique_ptr<detail::Core> core_;
  std::unique_ptr<detail::OverlaySwitch> overlay_;
};

}  // namespace zui
