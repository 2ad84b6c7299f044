#include "platform/linux/x11_selections.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += to_utf8(static_cast<unsigned char>(byte));
  return text;
}

std::string to_latin1(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = decode_utf8(text, at);
    bytes += code <= 0xFF ? static_cast<char>(code) : '?';
  }
  return bytes;
}

}  // namespace

bool SelectionReader::is_glfws(std::string_view selection) const {
  return client_.is_glfws(client_.owner(client_.atom(selection)));
}

Result<std::string> SelectionReader::read(std::string_view selection) {
  selection_ = client_.atom(selection);
  const xcb_window_t last_owner = std::exchange(owner_, client_.owner(selection_));
  if (owner_ == XCB_NONE) return "";
  // The repeats of a held Ctrl+V have queued up meanwhile, and must not each wait as long.
  if (failures_ > 0 && owner_ == last_owner && Clock::now() < failed_at_ + patience_ / 2) {
    return fail(no_answer_);
  }
  for (const xcb_atom_t type : {client_.atom("UTF8_STRING"), xcb_atom_t{XCB_ATOM_STRING}}) {
    Result<std::optional<std::string>> text = convert(type);
    if (!text) {
      ++failures_;
      failed_at_ = Clock::now();
      return fail(text.error());
    }
    if (*text) return type == XCB_ATOM_STRING ? from_latin1(**text) : std::move(**text);
  }
  return "";
}

Result<std::optional<std::string>> SelectionReader::convert(xcb_atom_t type) {
  // A late answer to a request that failed goes to another property, and so is not taken for this.
  const xcb_atom_t property = client_.atom("ZUI_PASTE_" + std::to_string(failures_));
  while (client_.next_event({})) continue;
  xcb_convert_selection(client_.link(), client_.window(), selection_, type, property,
                        XCB_CURRENT_TIME);
  bool refused = false;
  const Result<> answered = wait_for([&](const xcb_generic_event_t& event) {
    const auto* answer = X11Client::as<xcb_selection_notify_event_t>(event, XCB_SELECTION_NOTIFY);
    refused = answer != nullptr && answer->property == XCB_NONE;
    return refused || (answer != nullptr && answer->property == property);
  });
  if (!answered) return fail(answered.error());
  if (refused) return std::nullopt;
  X11Client::Property first = client_.read(client_.window(), property, true);
  if (first.type != client_.atom("INCR")) return std::move(first.bytes);

  // Long text comes in parts. Removing each asks for the next, and the last is empty.
  constexpr std::size_t most = 256 << 20;
  for (std::string text; text.size() <= most;) {
    const Result<> sent = wait_for([&](const xcb_generic_event_t& event) {
      const auto* change = X11Client::as<xcb_property_notify_event_t>(event, XCB_PROPERTY_NOTIFY);
      return change != nullptr && change->atom == property &&
             change->state == XCB_PROPERTY_NEW_VALUE;
    });
    if (!sent) return fail(sent.error());
    const X11Client::Property part = client_.read(client_.window(), property, true);
    if (part.bytes.empty()) return text;
    text += part.bytes;
  }
  return fail("the text is longer than 256 MiB");
}

Result<> SelectionReader::wait_for(FunctionRef<bool(const xcb_generic_event_t&)> wanted) {
  bool gone = false;
  for (const Clock::time_point end = Clock::now() + patience_; Clock::now() < end;) {
    if (const auto event = client_.next_event(std::chrono::milliseconds(50))) {
      if (wanted(*event)) return {};
    } else if (gone) {
      return fail("the program that held the text has ended");
    } else {
      // It may have answered just before, so there is one more look.
      gone = client_.owner(selection_) == XCB_NONE;
    }
  }
  return fail(no_answer_);
}

PrimaryOwner::PrimaryOwner() {
  client_.listen([this](const xcb_generic_event_t& event) {
    const auto* request =
        X11Client::as<xcb_selection_request_event_t>(event, XCB_SELECTION_REQUEST);
    if (request == nullptr) return;
    // The oldest programs name no property.
    const xcb_atom_t property = request->property != XCB_NONE ? request->property : request->target;
    xcb_selection_notify_event_t answer{};
    answer.response_type = XCB_SELECTION_NOTIFY;
    answer.time = request->time;
    answer.requestor = request->requestor;
    answer.selection = request->selection;
    answer.target = request->target;
    answer.property = write(*request, property) ? property : xcb_atom_t{};
    // XCB sends 32 bytes, which is more than the structure has.
    std::array<char, 32> bytes{};
    std::memcpy(bytes.data(), &answer, sizeof(answer));
    xcb_send_event(client_.link(), 0, request->requestor, XCB_EVENT_MASK_NO_EVENT, bytes.data());
    xcb_flush(client_.link());
  });
}

void PrimaryOwner::offer(std::string_view text) {
  {
    const std::lock_guard lock(mutex_);
    text_ = text;
  }
  xcb_set_selection_owner(client_.link(), client_.window(), XCB_ATOM_PRIMARY, XCB_CURRENT_TIME);
  xcb_flush(client_.link());
}

bool PrimaryOwner::write(const xcb_selection_request_event_t& request, xcb_atom_t property) {
  const auto set = [&](xcb_atom_t type, std::uint8_t bits, std::size_t count, const void* data) {
    xcb_change_property(client_.link(), XCB_PROP_MODE_REPLACE, request.requestor, property, type,
                        bits, static_cast<std::uint32_t>(count), data);
    return true;
  };
  const std::array<xcb_atom_t, 4> types{client_.atom("TARGETS"), client_.atom("UTF8_STRING"),
                                        client_.atom("text/plain;charset=utf-8"), XCB_ATOM_STRING};
  if (request.target == types[0]) return set(XCB_ATOM_ATOM, 32, types.size(), types.data());
  if (std::ranges::find(types, request.target) == types.end()) return false;
  std::string text;
  {
    const std::lock_guard lock(mutex_);
    text = request.target == XCB_ATOM_STRING ? to_latin1(text_) : text_;
  }
  // A longer request, of 16 MiB on most servers, would end the connection.
  if (text.size() / 4 + 16 > xcb_get_maximum_request_length(client_.link())) return false;
  return set(request.target, 8, text.size(), text.data());
}

}  // namespace zui::detail
