#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/testing/query.hpp>
#include <zui/ui/host.hpp>

namespace zui {
struct Frame;
}

namespace zui::testing {

/// The program that a Driver gives input to: a Harness, or an App that is playing a script.
class DriverHost {
 public:
  virtual ~DriverHost() = default;

  /// Queues an event for the driver's context.
  virtual void push_event(Event event) = 0;
  /// Runs one frame of the driver's context.
  virtual const FrameOutput& run_frame(const FrameInput& input) = 0;
  /// Waits a little for work outside the UI, such as a load or a pick, and hands over its results.
  /// Returns whether there was any, so that another frame must run.
  virtual Result<bool> wait_for_work() { return false; }
  /// The main window's title.
  virtual std::string title() const { return "ZUI"; }
  /// FrameInput::can_open_windows.
  virtual bool can_open_windows() const { return true; }
};

/// The size and scale of a simulated window.
struct Display {
  /// The size in logical pixels.
  Vec2d size{800, 600};
  /// Physical pixels for each logical one.
  float scale = 1;

  static constexpr float min_scale = 0.25F;
  static constexpr float max_scale = 8;
  /// The longest side, in physical pixels.
  static constexpr std::int32_t max_side = 16384;

  /// The size in physical pixels, rounded.
  PixelVec pixels() const;
  /// Fails, naming the limit, unless the scale and the size are within those above.
  Result<> check() const;

  friend bool operator==(const Display&, const Display&) = default;
};

/// An OS window, as a Driver simulates it.
struct SimulatedWindow {
  Id id = Id::None;     ///< Its WindowOutput::id, or Id::None for the main window.
  std::string title{};  ///< For the main window, see DriverHost::title().
  Display display{};    ///< Its size and scale.
  /// On the desktop, in physical pixels. Empty stands for Wayland, where it is unknown.
  std::optional<PixelVec> position = PixelVec{};
  Vec2d pointer{};  ///< Where the last move in this window went.
  std::uint32_t placement_version =
      0;                   ///< The WindowOutput::placement_version that it has followed.
  bool maximized = false;  ///< As its placement asked, until it is resized. It keeps its size.
};

/// A source of simulated input: it queues events as a window would, and has frames run on a clock
/// of its own. A Harness and a ScriptPlayer work through one.
class Driver {
 public:
  /// How long one input takes, and one frame of a transition.
  static constexpr Seconds tick{0.016};
  /// How far a list is searched for a target, so that a misspelt name still fails quickly.
  static constexpr std::size_t usual_pages = 200;

  /// The context and the host must outlive the driver.
  Driver(Context& context, DriverHost& host, const Display& display = {})
      : context_(&context), host_(&host), windows_{{.display = display}} {}

  Context& context() { return *context_; }
  const Context& context() const { return *context_; }

  /// The open windows: the main one, and then the others in the order in which they opened.
  std::span<const SimulatedWindow> windows() const { return windows_; }
  std::vector<std::string> window_titles() const;
  /// The window that input goes to, and that the calls below concern. It is the main one at first,
  /// and again once another has closed.
  const SimulatedWindow& window() const { return windows_[addressed_]; }
  /// Chooses that window by its title, or as "@N" by its index in windows(). It sends no event.
  Result<> address(std::string_view title);
  /// The window's semantic tree, and what it draws, as of the last frame.
  SemanticNode tree() const { return context_->semantic_tree(window().id); }
  const Frame& window_frame() const;
  /// Moves the window on the desktop, from the next frame on.
  void set_position(std::optional<PixelVec> position);
  /// Multiplies every window's scale, within the limits, and keeps its pixels.
  void magnify(float factor);

  const Display& display() const { return window().display; }
  /// Changes the size and the scale, from the next frame on.
  void set_display(const Display& display);
  Seconds now() const { return now_; }
  /// Moves the clock without running a frame. It never goes back.
  void set_time(Seconds time);

  /// Queues an event that happens now. These calls run no frame.
  void push(decltype(Event::what) what);
  void move_to(Vec2d position);
  /// Presses a key, with the text that it types on a US keyboard. A key that is down repeats.
  void key_down(Key key, Key physical = Key::None);
  void key_up(Key key, Key physical = Key::None);
  /// Presses and releases the key, and around it those of its modifiers that are not down already.
  void tap(Chord chord);

  /// The pointer, keys and modifiers as of the events queued so far.
  Vec2d pointer() const { return window().pointer; }
  bool held(Key key) const { return held_.test(static_cast<std::size_t>(key)); }
  Modifiers modifiers() const;

  /// Runs exactly one frame, at the present time.
  const FrameOutput& frame();
  /// The last frame's output. Before the first it is empty.
  const FrameOutput& output() const;
  std::uint64_t frame_count() const { return frame_count_; }

  /// Runs frames until input, transitions and the host's work are over, moving the clock only for
  /// transitions. After ten seconds of those it fails, and says what keeps asking for frames.
  Result<> settle();
  /// Like settle(), but runs no frame unless input, a deadline or the host's work calls for one.
  Result<> catch_up();
  /// Moves the clock on to `time`, with a frame at each deadline on the way, then settles.
  Result<> run_until(Seconds time);

  /// What aim() asks of its target.
  enum class Purpose : std::uint8_t { Hover, Press };
  /// A point at which the pointer reaches the node: its centre, if that is free. Fails, with the
  /// cause, if the node is out of view or covered, or for a press disabled.
  Result<Vec2d> aim(const Query& query, Purpose purpose) const;
  /// If a scroll area hides the node, puts the pointer there and turns the wheel until it shows.
  /// If nothing matches, it first tries search_lists().
  Result<> reveal(const Query& query, std::size_t max_pages = usual_pages);
  /// Unless something matches already, turns the wheel over each list, tree and table, for up to
  /// `max_pages` each way, until something does. A list with no match is put back as it was.
  Result<> search_lists(const Query& query, std::size_t max_pages);

 private:
  void pass_time(Seconds time);
  /// Opens, moves and closes windows as the last frame asks.
  void follow_windows();

  Context* context_;
  DriverHost* host_;
  std::vector<SimulatedWindow> windows_;
  std::size_t addressed_ = 0;
  Seconds now_{};
  std::bitset<key_names.size()> held_;
  const FrameOutput* output_ = nullptr;
  std::uint64_t frame_count_ = 0;
  /// There is input or a new display that no frame has seen.
  bool frame_wanted_ = true;
};

/// What a key types on a US keyboard: nothing with Ctrl, Alt or Super.
std::string key_text(Chord chord);

}  // namespace zui::testing
