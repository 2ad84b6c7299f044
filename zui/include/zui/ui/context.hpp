#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/frame.hpp>
#include <zui/ui/events.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/trace.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

class FontLookup;
class TextEngine;
namespace detail {
class Core;
class Inspector;
}  // namespace detail

/// A whole UI, to be run in every pass.
using UiFunction = std::function<void(Ui&)>;

/// The system's clipboard, as the host provides it.
class Clipboard {
 public:
  virtual ~Clipboard() = default;
  virtual std::string text() = 0;
  virtual void set_text(std::string_view text) = 0;
};

struct ContextOptions {
  Theme theme{};
  /// Without one, the context keeps a clipboard of its own.
  std::shared_ptr<Clipboard> clipboard{};
  /// Without one, text has only the embedded fonts and those added to text_engine().
  std::shared_ptr<FontLookup> system_fonts{};
  /// Runs the body of every retained region anyway, and reports one whose replay would differ.
  bool check_retained = false;
  /// Opens and closes the inspector, and is then not seen by the UI. Key::None leaves it out.
  Key inspector_key = Key::F12;
  /// Contexts that are drawn through one Recorder each need a slot of their own, which keeps their
  /// texture and request IDs apart.
  std::uint8_t slot = 0;
};

struct FrameInput {
  /// The window's size in physical pixels, each side at most 32,767.
  PixelVec size{};
  /// Physical pixels for each logical one.
  float scale = 1;
  /// On any steady clock, which events' times share.
  Seconds now{};
  /// Lays the UI out in this part of the window, in logical pixels, and clips it there. Popups may
  /// reach all of the window, and every position stays the window's.
  std::optional<Rect> area{};
  /// The host keeps the pointer for this frame: nothing is hovered, a drag is cancelled, and a
  /// press only closes popups and clears the focus. Go on pushing every event.
  bool withhold_pointer = false;
  /// Likewise: no key is held, and none arrives but the modifiers. The focus stays where it is.
  bool withhold_keyboard = false;
};

/// Misuse of the toolkit, found during a frame.
struct Diagnostic {
  std::string message{};
  CallSite site{};
};

/// "file:line: message".
std::string to_string(const Diagnostic& diagnostic);

/// All that a frame asks of its host, as plain data.
struct FrameOutput {
  /// To be drawn, or absorbed into a later frame: its updates and picks are not repeated.
  Frame frame{};
  Cursor cursor = Cursor::Arrow;
  /// Where text is being typed, for an input method.
  std::optional<Rect> caret{};
  /// The input that a host with a UI or a camera of its own should leave to ZUI. A drag belongs to
  /// the side on which it began.
  bool wants_pointer = false;
  bool wants_keyboard = false;
  bool wants_text = false;
  /// A password field had the focus in this frame: keep its keys and text out of recordings.
  bool typing_secret = false;
  /// Whether events were left for the next frame.
  bool input_waiting = false;
  /// When to run a frame even without input. With none, the host can sleep.
  std::optional<Seconds> next_frame{};
  /// Set while a transition or a backlog of input needs more frames, and says what and where. A
  /// blinking caret or a tooltip's delay only sets `next_frame`.
  std::optional<Diagnostic> unsettled{};
  std::vector<Diagnostic> diagnostics{};
  int passes = 0;
};

/// Keeps the current box's input out of this frame's `wants_pointer` and `wants_keyboard`, for a
/// viewport whose camera the host steers. The box still gets that input, and controls over it
/// count.
void leave_input_to_host(Ui& ui);

/// One window's UI: it takes events, runs a UI function, and gives back what to draw. It has no
/// window, clock or GPU of its own. Use each context from one thread at a time.
class Context {
 public:
  /// A frame runs the UI function at most this often. What is left waits for the next frame.
  static constexpr int max_passes = 32;

  explicit Context(ContextOptions options = {});
  Context(Context&& other) noexcept;
  Context& operator=(Context&& other) noexcept;
  ~Context();

  void push_event(Event event);
  /// Hands the answer to one of a frame's picks to the viewport that asked, in the next frame.
  void push_pick_result(PickResult result);

  /// Runs `body` once or more, then lays out and paints. The result lasts until the next call. If
  /// `body` throws, the exception passes through and the context stays usable.
  const FrameOutput& run_frame(const FrameInput& input, FunctionRef<void(Ui&)> body);

  void set_theme(const Theme& theme);
  /// Sets Ui::assisted(), from the next frame on.
  void set_assisted(bool assisted);
  /// For adding fonts.
  TextEngine& text_engine();

  /// The last frame's semantic tree. Its root is the window.
  SemanticNode semantic_tree() const;
  /// Paints the last frame again, noting what each part came from. It is for tests and tools.
  FrameTrace trace();
  /// The node of that tree that a press at `position` would reach. While a popup or a modal keeps
  /// the pointer from that place, it is the popup's.
  Id node_at(Vec2d position) const;
  /// The pointer as of the events that frames have taken, once it has been seen.
  std::optional<Vec2d> pointer() const;
  /// The box that has the capture, or Id::None.
  Id capture_owner() const;

 private:
  std::unique_ptr<detail::Core> core_;
  std::unique_ptr<detail::Inspector> inspector_;
};

}  // namespace zui
