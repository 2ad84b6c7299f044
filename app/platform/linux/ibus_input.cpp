// Offers a window's keys to IBus, one at a time, and holds later events back until it answers.

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

#include <GLFW/glfw3.h>

#include "platform/glfw/window_system.hpp"
#include "platform/linux/key_queue.hpp"

namespace zui::detail {
namespace {

/// The name of the XIM server that the user has chosen, or empty.
std::string xim_server() {
  const std::string modifiers = environment("XMODIFIERS");
  const std::size_t at = modifiers.find("@im=");
  if (at == std::string::npos) return {};
  const std::string name = modifiers.substr(at + 4, modifiers.find('@', at + 1) - at - 4);
  return name == "none" || name == "local" ? "" : name;
}

/// Whether that server is a daemon that can be had over D-Bus instead.
bool xim_is_ibus() {
  const std::string server = xim_server();
  return (server == "ibus" || server.starts_with("fcitx")) && !ibus_address(false).empty();
}

template <class What>
bool has(const Stroke& stroke) {
  return std::ranges::any_of(
      stroke.events, [](const Event& event) { return std::holds_alternative<What>(event.what); });
}

bool is_press(const Stroke& stroke) {
  return stroke.key && (stroke.key->state & IbusKey::released) == 0;
}

class IbusInput final : public InputMethod, private IbusContext::Listener {
 public:
  IbusInput(const WindowState& window, Source source)
      : InputMethod(std::move(source)), window_(&window) {}

  void on_key(int scancode, bool down, int mods) override {
    queue_.add_key(take_source(), scancode, down, mods);
  }

  void follow(const Typing& typing) override {
    typing_ = typing;
    focus_may_move_ = typing.provisional;
    // The focus has moved on by itself, and the text must not follow it.
    if (!typing.composing && !composition_.text.empty()) drop_composition();
    update_context();
  }

  std::vector<Event> take_events(bool closing) override {
    queue_.add(take_source());
    if (context_) read_context();
    if (closing) give_up();
    for (; !queue_.strokes.empty(); queue_.strokes.pop_front()) {
      Stroke& next = queue_.strokes.front();
      if (next.key && !closing && !offer(next)) break;
      deliver(next);
    }
    update_context();
    return std::exchange(ready_, {});
  }

 private:
  using Status = IbusContext::Status;
  /// How far the first stroke of the queue has come.
  enum class Progress : std::uint8_t { New, Asked, Answered };

  bool engaged() const { return focused_ && typing_ && typing_->wanted; }

  void read_context() {
    context_->read(*this);
    const Status status = context_->status();
    if (status == Status::Dead || status == Status::Stalled) give_up();
    if (status != Status::Dead) return;
    context_.reset();
    // Only the next key looks again, so a daemon that refuses us costs no more than that.
    address_.clear();
    if (!queue_.strokes.empty() && queue_.strokes.front().key) progress_ = Progress::Answered;
  }

  void update_context() {
    if (!context_ && engaged() && !address_.empty()) context_.emplace(address_, glfwPostEmptyEvent);
    if (!context_) return;
    context_->set_focus(engaged());
    if (!engaged() || !typing_->caret) return;
    // Wayland tells a window nothing of its place.
    const auto units = static_cast<float>(1 / window_->pixel_ratio);
    const Rect& caret = *typing_->caret;
    const PixelVec origin = x11_ ? window_->origin : PixelVec{};
    const auto whole = [&](float pixels) { return static_cast<std::int32_t>(pixels * units); };
    context_->set_caret({origin.x + whole(caret.x), origin.y + whole(caret.y), whole(caret.width),
                         whole(caret.height)},
                        !x11_);
  }

  /// Returns whether the stroke need wait no longer.
  bool offer(const Stroke& stroke) {
    if (progress_ != Progress::New) return progress_ == Progress::Answered;
    const bool press = is_press(stroke);
    // With no window manager, keys come to a window that was never told that it has the focus.
    focused_ |= press;
    if (press && engaged() && !context_) address_ = ibus_address(!x11_);
    if (address_.empty() || !typing_) return true;
    // Only the next frame tells whether a field has the focus now.
    if (press && focus_may_move_) return false;
    update_context();
    if (!engaged() || stroke.key->keysym == 0) return true;
    if (context_->status() != Status::Ready) return context_->status() != Status::Waiting;
    if (!press) {
      context_->release(*stroke.key);
      return true;
    }
    context_->press(*stroke.key);
    progress_ = Progress::Asked;
    return false;
  }

  void deliver(Stroke& stroke) {
    progress_ = Progress::New;
    if (stroke.events.empty()) return;
    const auto* button = std::get_if<ButtonEvent>(&stroke.events.front().what);
    const auto* focus = std::get_if<WindowFocusEvent>(&stroke.events.front().what);
    if ((button != nullptr && button->down) || focus != nullptr) commit_composition();
    if (focus != nullptr) focused_ = focus->focused;
    if (focus != nullptr && focused_ && !context_) address_ = ibus_address(!x11_);
    focus_may_move_ |= button != nullptr;
    pass_on(stroke);
  }

  void pass_on(Stroke& stroke) {
    const bool types = has<TextEvent>(stroke);
    focus_may_move_ |= is_press(stroke) && has<KeyEvent>(stroke) && !(types && engaged());
    std::ranges::move(std::exchange(stroke.events, {}), std::back_inserter(ready_));
    // Text ends a composition in the UI, but not in the engine.
    if (types && !composition_.text.empty()) ready_.push_back({.what = composition_});
  }

  /// Lets the key that is under way through as it is, and keeps what has been composed.
  void give_up() {
    if (progress_ == Progress::Asked && composition_.text.empty()) drop_composition();
    commit_composition();
  }

  void commit_composition() {
    if (composition_.text.empty()) return;
    on_commit(composition_.text);
    drop_composition();
  }

  void drop_composition() {
    composition_ = {};
    if (progress_ == Progress::Asked) progress_ = Progress::Answered;
    if (context_) context_->reset();
  }

  void on_commit(std::string text) override {
    if (text.empty()) return;
    // Without this, the text would count as that of the last key that the UI saw.
    ready_.push_back({.what = CompositionEvent{}});
    ready_.push_back({.what = TextEvent{std::move(text)}});
    composition_ = {};
  }

  void on_composition(CompositionEvent composition) override {
    if (composition.text.empty() && composition_.text.empty()) return;
    composition_ = composition;
    ready_.push_back({.what = std::move(composition)});
  }

  void on_forwarded(IbusKey key) override {
    if ((key.state & IbusKey::released) != 0) return;
    Stroke* asked = progress_ == Progress::Asked ? &queue_.strokes.front() : nullptr;
    if (asked != nullptr && asked->key->keysym == key.keysym) return pass_on(*asked);
    Stroke made_up{key, events_for(key)};
    pass_on(made_up);
  }

  void on_answer(bool handled) override {
    if (progress_ != Progress::Asked) return;
    progress_ = Progress::Answered;
    if (handled) queue_.strokes.front().events.clear();
  }

  const WindowState* window_;
  const bool x11_ = on_x11();
  /// Empty while no daemon is known.
  std::string address_ = ibus_address(!x11_);
  std::optional<IbusContext> context_;
  KeyQueue queue_;
  Progress progress_ = Progress::New;
  std::vector<Event> ready_;
  /// As the UI will have it once it has handled `ready_`.
  CompositionEvent composition_;
  bool focused_ = false;
  /// Nothing before the first frame, and so for good under a script.
  std::optional<Typing> typing_;
  bool focus_may_move_ = false;
};

}  // namespace

// Through XIM, the daemon would get each key a second time, and could freeze Xlib. GLFW has no way
// to say so but the variable. Replacing one, unlike adding one, moves nothing that a thread reads.
bool init_glfw() {
  if (!xim_is_ibus()) return glfwInit() == GLFW_TRUE;
  const std::string modifiers = environment("XMODIFIERS");
  setenv("XMODIFIERS", "@im=none", 1);
  const bool started = glfwInit() == GLFW_TRUE;
  setenv("XMODIFIERS", modifiers.c_str(), 1);
  return started;
}

std::unique_ptr<InputMethod> open_input_method(GLFWwindow* /*window*/, const WindowState& state,
                                               InputMethod::Source source) {
  if (on_x11() && !xim_server().empty() && !xim_is_ibus()) {
    return std::make_unique<InputMethod>(std::move(source));
  }
  return std::make_unique<IbusInput>(state, std::move(source));
}

}  // namespace zui::detail
