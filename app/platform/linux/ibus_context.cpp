#include "platform/linux/ibus_context.hpp"

#include <cerrno>
#include <csignal>
#include <utility>

#include <zui/base/text.hpp>
#include <zui/fonts/detail/decode_utf8.hpp>

#include "os/files.hpp"
#include "os/text.hpp"

namespace zui::detail {
namespace {

constexpr const char* ibus_service = "org.freedesktop.IBus";
constexpr const char* context_interface = "org.freedesktop.IBus.InputContext";
constexpr std::chrono::seconds ibus_patience{1};

std::string machine_id() {
  for (const char* path : {"/var/lib/dbus/machine-id", "/etc/machine-id"}) {
    if (const Result<std::string> id = os::read_file(path, 64)) return std::string(trimmed(*id));
  }
  return "machine-id";
}

/// A file that its daemon has left behind names nothing.
std::string address_in(const std::string& path) {
  const std::string file = os::read_file(path, 4096).value_or("");
  std::string_view address;
  double process = 0;
  for (std::string_view rest = file; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::string_view value = line.substr(line.find('=') + 1);
    if (line.starts_with("IBUS_ADDRESS=")) address = value;
    if (line.starts_with("IBUS_DAEMON_PID=")) process = os::read_number(value).value_or(0);
  }
  const bool alive = process >= 1 && process <= INT32_MAX &&
                     (kill(static_cast<pid_t>(process), 0) == 0 || errno == EPERM);
  return alive ? std::string(address) : "";
}

/// The string in an IBusText, which is (name, attachments, text, attributes).
const std::string& text_of(const BusValue& text) { return text.at(2).text; }

std::size_t offset_of_character(std::string_view text, std::int64_t index) {
  std::size_t offset = 0;
  for (; index > 0 && offset < text.size(); --index) decode_utf8(text, offset);
  return offset;
}

}  // namespace

std::string ibus_address(bool wayland) {
  if (std::string named = environment("IBUS_ADDRESS"); !named.empty()) return named;
  if (const std::string file = environment("IBUS_ADDRESS_FILE"); !file.empty()) {
    return address_in(file);
  }
  const std::string stem = os::config_home() + "/ibus/bus/" + machine_id() + '-';
  std::vector<std::string> displays;
  // DISPLAY is host:number.screen.
  const std::string x11 = environment("DISPLAY");
  if (const std::size_t colon = x11.find(':'); colon != std::string::npos) {
    displays.push_back((colon > 0 ? x11.substr(0, colon) : "unix") + '-' +
                       x11.substr(colon + 1, x11.find('.', colon) - colon - 1));
  }
  // A desktop with XWayland has one daemon for both, which may have named its file for either.
  if (const std::string name = environment("WAYLAND_DISPLAY"); !name.empty()) {
    displays.insert(wayland ? displays.begin() : displays.end(), "unix-" + name);
  }
  for (const std::string& display : displays) {
    if (std::string found = address_in(stem + display); !found.empty()) return found;
  }
  return {};
}

IbusContext::IbusContext(const std::string& address, std::function<void()> wake)
    : bus_(address, std::move(wake)) {
  await(Awaited::Context, bus_.call({ibus_service, "/org/freedesktop/IBus", ibus_service},
                                    "CreateInputContext", {bus_string("zui")}));
}

IbusContext::Status IbusContext::status() const {
  if (dead_) return Status::Dead;
  if (stalled_) return Status::Stalled;
  return awaited_ == Awaited::Nothing ? Status::Ready : Status::Waiting;
}

void IbusContext::await(Awaited what, std::uint32_t call) {
  awaited_ = what;
  call_ = call;
  due_ = Bus::Clock::now() + ibus_patience;
  bus_.wake_at(due_);
}

void IbusContext::read(Listener& listener) {
  using Kind = BusMessage::Kind;
  // Before the messages are taken, so that an answer that came in time always counts.
  const Bus::Clock::time_point now = Bus::Clock::now();
  for (const BusMessage& message : bus_.take()) {
    const bool answers = awaited_ != Awaited::Nothing && message.call == call_;
    if (message.kind == Kind::Closed || (answers && message.kind == Kind::Error)) {
      dead_ = true;
      return;
    }
    if (answers) take_reply(message.arguments, listener);
    if (message.kind == Kind::Signal && message.path == object_.path && focused_ &&
        awaited_ != Awaited::Reset) {
      take_signal(message, listener);
    }
  }
  if (awaited_ != Awaited::Nothing && now >= due_) stalled_ = true;
}

void IbusContext::take_reply(const BusValue& reply, Listener& listener) {
  const Awaited answered = std::exchange(awaited_, Awaited::Nothing);
  stalled_ = false;
  bus_.wake_at(std::nullopt);
  if (answered == Awaited::Key) listener.on_answer(reply.at(0).number != 0);
  if (answered != Awaited::Context) return;
  constexpr std::uint32_t shows_preedit = 1;
  constexpr std::uint32_t tells_focus = 8;
  object_ = {ibus_service, reply.at(0).text, context_interface};
  bus_.listen("interface='" + std::string(context_interface) + "',path='" + object_.path + '\'');
  bus_.call(object_, "SetCapabilities", {bus_uint(shows_preedit | tells_focus)});
}

void IbusContext::take_signal(const BusMessage& signal, Listener& listener) {
  const BusValue& said = signal.arguments;
  const auto word = [&](std::size_t at) { return static_cast<std::uint32_t>(said.at(at).number); };
  if (signal.member == "CommitText") {
    listener.on_commit(text_of(said.at(0)));
  } else if (signal.member == "UpdatePreeditText") {
    const std::string& text = text_of(said.at(0));
    preedit_ = {text, offset_of_character(text, said.at(1).number)};
    listener.on_composition(word(2) != 0 ? preedit_ : CompositionEvent{});
  } else if (signal.member == "ShowPreeditText") {
    listener.on_composition(preedit_);
  } else if (signal.member == "HidePreeditText") {
    listener.on_composition({});
  } else if (signal.member == "ForwardKeyEvent") {
    listener.on_forwarded({word(0), word(1), word(2)});
  }
}

void IbusContext::set_focus(bool focused) {
  if (awaited_ == Awaited::Context || stalled_ || focused_ == focused) return;
  focused_ = focused;
  caret_.reset();
  bus_.call(object_, focused ? "FocusIn" : "FocusOut");
}

void IbusContext::set_caret(PixelRect caret, bool relative_to_window) {
  if (!focused_ || stalled_ || std::exchange(caret_, caret) == caret) return;
  bus_.call(object_, relative_to_window ? "SetCursorLocationRelative" : "SetCursorLocation",
            {bus_int(caret.x), bus_int(caret.y), bus_int(caret.width), bus_int(caret.height)});
}

std::uint32_t IbusContext::send(IbusKey key) {
  return bus_.call(object_, "ProcessKeyEvent",
                   {bus_uint(key.keysym), bus_uint(key.code), bus_uint(key.state)});
}

void IbusContext::press(IbusKey key) { await(Awaited::Key, send(key)); }
void IbusContext::release(IbusKey key) { send(key); }

void IbusContext::reset() {
  if (dead_ || !focused_ || awaited_ == Awaited::Reset) return;
  preedit_ = {};
  bus_.call(object_, "Reset");
  // The daemon answers Reset itself, before the engine may commit what it held. A key's answer
  // comes from the engine, and so after that.
  constexpr std::uint32_t void_symbol = 0xFFFFFF;
  await(Awaited::Reset, send({void_symbol, 0, IbusKey::released}));
}

}  // namespace zui::detail
