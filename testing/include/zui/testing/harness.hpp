#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <zui/testing/driver.hpp>
#include <zui/testing/query.hpp>
#include <zui/testing/references.hpp>
#include <zui/testing/script.hpp>
#include <zui/ui/context.hpp>

namespace zui::testing {

/// The exception that a Harness throws. Its message has the cause, the inputs so far and the tree.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Options for a Harness.
struct HarnessOptions {
  Vec2d size{800, 600};      ///< The window's size, in logical pixels.
  float scale = 1;           ///< Physical pixels per logical pixel.
  ContextOptions context{};  ///< The theme, the clipboard and the fonts.
  bool settle = true;        ///< Runs the first frames at once. If false, run them with frame().
  /// Keeps diagnostics for Harness::take_diagnostics(). If false, the first one fails the test.
  bool collect_diagnostics = false;
  /// Answers picks in place of the GPU; the result's ID is set for you. Default: no answers.
  std::function<PickResult(const PickRequest&)> answer_pick{};
  /// While this returns true, frames keep running and the UI has not settled. For a load on another
  /// thread, return true until the UI function has taken the result.
  std::function<bool()> busy{};
  std::function<void(const Event&)> on_event{};  ///< Called with every event as it is queued.
  /// Called with every frame, before its picks are answered.
  std::function<void(const FrameOutput&)> on_frame{};
  /// If false, other OS windows float inside the main one, as they do in a browser.
  bool can_open_windows = true;
};

/// Options for Harness::drag() and Harness::drag_by().
struct DragOptions {
  PointerButton button = PointerButton::Left;  ///< The button to hold.
  int steps = 4;                               ///< How many pointer moves the drag has.
  /// If false, the button stays down, so the test can inspect or cancel the drag.
  bool release = true;
};

/// Runs a UI function with no display or GPU, on a simulated clock. Input goes through the real
/// event queue and hit testing. Each input takes 16 ms, and then the UI *settles*: frames run until
/// no input or animation is left. An impossible action, or any diagnostic, throws a Failure.
///
///     testing::Harness harness([&](Ui& ui) { checkbox(ui, "Visible", visible); });
///     harness.click("Visible");
///     harness.expect("Visible", "true");
class Harness : private DriverHost {
 public:
  explicit Harness(UiFunction ui, HarnessOptions options = {});
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;
  ~Harness() override = default;

  // Looking. Nodes are copies, as of the last frame.

  SemanticNode find(const Query& query) const;
  std::vector<SemanticNode> find_all(const Query& query) const;
  bool exists(const Query& query) const;
  std::string value(const Query& query) const { return find(query).value; }
  Rect rect(const Query& query) const { return find(query).rect; }
  /// Returns the position at which hover() and click() would put the pointer.
  Vec2d point_on(const Query& query) const;
  /// Returns the node that has the focus, or a node with Role::None.
  SemanticNode focused() const;
  bool captured() const { return driver_.context().capture_owner() != Id::None; }
  SemanticNode tree() const { return driver_.tree(); }
  std::string dump(const DumpOptions& options = {}) const { return dump_tree(tree(), options); }
  /// Fails unless the node has `value`, compared as by has_value().
  void expect(const Query& query, std::string_view value) const;
  /// Fails unless dump() matches its reference file, compared as by match_text().
  void expect_tree(const References& references, std::string_view name,
                   const DumpOptions& options = {.rects = false}) const;
  /// Returns what the node and its descendants painted, back to front, in physical window pixels.
  DrawList draw_list(const Query& query);
  /// Returns the lines of text and the icons that the node and its descendants painted.
  std::vector<TracedText> texts(const Query& query);

  // The pointer. A target is scrolled into view. A covered one fails, as does pressing one that
  // is disabled.

  /// Scrolls a node into view, and returns it. Virtual lists are searched for up to `max_pages` in
  /// each direction. The calls below do the same, with the default limit.
  SemanticNode scroll_to(const Query& query, std::size_t max_pages = Driver::usual_pages);
  void move(Vec2d position);
  void move_by(Vec2d offset) { move(driver_.pointer() + offset); }
  void hover(const Query& query) { move(reach(query, Driver::Purpose::Hover)); }
  void press(PointerButton button = PointerButton::Left);
  void release(PointerButton button = PointerButton::Left);
  /// Sends a single click. Right after another in the same place, it first waits half a second.
  void click(const Query& query, PointerButton button = PointerButton::Left);
  void click(Vec2d position, PointerButton button = PointerButton::Left);
  void double_click(const Query& query);
  void double_click(Vec2d position);
  void drag(Vec2d from, Vec2d to, const DragOptions& options = {});
  void drag(const Query& from, const Query& to, const DragOptions& options = {});
  void drag_by(const Query& from, Vec2d offset, const DragOptions& options = {});
  /// Turns the wheel, in notches as in WheelEvent: a negative Y scrolls down.
  void wheel(Vec2d notches);
  void wheel(const Query& over, Vec2d notches);

  // The keyboard. Without Ctrl, Alt or Super, a printable key also sends its text.

  void key(Chord chord);
  void key_down(Key key);
  void key_up(Key key);
  void type(std::string_view text);

  // Windows and time.

  /// Returns the titles of the open OS windows. The first is the main one's, which is "ZUI".
  std::vector<std::string> windows() const { return driver_.window_titles(); }
  /// Makes the other calls concern that window, until it closes. A button that is down stays down,
  /// so a drag can go on there.
  void window(std::string_view title);
  /// Asks that window, which must not be the main one, to close.
  void close_window();
  void blur();
  void focus();
  void resize(Vec2d size);
  void set_scale(float scale);
  /// Moves the clock forward, and runs a frame at each deadline on the way.
  void advance(Seconds duration);
  /// Runs frames until the UI is at rest. Call it after changing what the UI function shows.
  void settle();
  Seconds now() const { return driver_.now(); }

  // Scripts.

  /// Adds a command for play(), or replaces the one with that name.
  void add_command(ScriptCommand command) { player_.add(std::move(command)); }
  /// Plays a script, and returns the lines that it printed.
  std::vector<std::string> play(std::string_view script);

  // Raw access.

  /// Queues an event that happens now, and runs no frame.
  void push(decltype(Event::what) what) { driver_.push(std::move(what)); }
  /// Runs exactly one frame, `elapsed` after the last.
  const FrameOutput& frame(Seconds elapsed = Driver::tick);
  const FrameOutput& output() const { return driver_.output(); }
  Context& context() { return driver_.context(); }
  Driver& driver() { return driver_; }
  /// The context's clipboard.
  Clipboard& clipboard() { return *options_.context.clipboard; }

  /// Returns the diagnostics since the last call. It needs HarnessOptions::collect_diagnostics.
  std::vector<Diagnostic> take_diagnostics();
  /// Runs `action`, and returns its diagnostics instead of failing on them.
  std::vector<Diagnostic> take_diagnostics(FunctionRef<void()> action);

  /// Throws a Failure with this cause, the inputs so far and the tree.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  struct Press {
    Vec2d position{};
    Seconds time{};
  };

  void push_event(Event event) override;
  const FrameOutput& run_frame(const FrameInput& input) override;
  Result<bool> wait_for_work() override;
  bool can_open_windows() const override { return options_.can_open_windows; }

  /// Notes an input, in the words of a script, and lets its 16 ms pass.
  void begin(std::string input);
  void check(const Result<>& result);
  void show(const Display& display);
  void approach(Vec2d position);
  Vec2d aim(const Query& query, Driver::Purpose purpose) const;
  /// aim(), after scrolling the node into view.
  Vec2d reach(const Query& query, Driver::Purpose purpose);

  HarnessOptions options_;
  UiFunction ui_;
  Context context_;
  Driver driver_;
  ScriptPlayer player_;
  std::vector<std::string> printed_;
  std::vector<std::string> inputs_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<PickRequest> picks_;
  std::optional<Press> last_press_;
};

}  // namespace zui::testing
