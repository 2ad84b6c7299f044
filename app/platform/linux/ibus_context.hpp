#pragma once

#include <zui/ui/events.hpp>

#include "platform/linux/bus.hpp"

namespace zui::detail {

/// A key as IBus takes it.
struct IbusKey {
  static constexpr std::uint32_t released = 1U << 30U;

  /// Zero for a key that no engine should see.
  std::uint32_t keysym = 0;
  /// The kernel's.
  std::uint32_t code = 0;
  /// X11's modifier mask, and `released`.
  std::uint32_t state = 0;
};

/// Where the running daemon of this display listens, or empty. fcitx5 announces itself there too.
std::string ibus_address(bool wayland);

/// One input context of IBus. It waits for at most one answer at a time, and only for so long.
class IbusContext {
 public:
  enum class Status : std::uint8_t {
    Ready,
    Waiting,
    /// An answer is overdue. It is ready again if that comes.
    Stalled,
    Dead,
  };

  /// What the engine does, in order.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_commit(std::string text) = 0;
    virtual void on_composition(CompositionEvent composition) = 0;
    /// The engine hands a key to the program: the one that it was given, or one of its own.
    virtual void on_forwarded(IbusKey key) = 0;
    /// The answer to press().
    virtual void on_answer(bool handled) = 0;
  };

  IbusContext(const std::string& address, std::function<void()> wake);

  Status status() const;
  /// Tells `listener` what has come.
  void read(Listener& listener);

  /// Each of these sends only a change, and nothing while the context is not there or is stalled.
  void set_focus(bool focused);
  void set_caret(PixelRect caret, bool relative_to_window);

  /// Only while it is ready.
  void press(IbusKey key);
  void release(IbusKey key);
  /// Drops the composition, and all that the engine says until it has done so. Any press() goes
  /// unanswered.
  void reset();

 private:
  enum class Awaited : std::uint8_t { Nothing, Context, Key, Reset };

  void await(Awaited what, std::uint32_t call);
  std::uint32_t send(IbusKey key);
  void take_reply(const BusValue& reply, Listener& listener);
  void take_signal(const BusMessage& signal, Listener& listener);

  Bus bus_;
  BusObject object_;
  Awaited awaited_ = Awaited::Nothing;
  std::uint32_t call_ = 0;
  Bus::Clock::time_point due_;
  bool stalled_ = false;
  bool dead_ = false;
  bool focused_ = false;
  std::optional<PixelRect> caret_;
  /// Kept while the engine hides it.
  CompositionEvent preedit_;
};

}  // namespace zui::detail
