#include "platform/linux/x11_client.hpp"

#include <limits>

#include <poll.h>
#include <sys/socket.h>

#include "platform/linux/glfw_x11.hpp"

namespace zui::detail {

X11Client::X11Client() : link_(xcb_connect(DisplayString(x11_display()), nullptr)) {
  if (xcb_connection_has_error(link_) != 0) return;
  const xcb_setup_t* setup = xcb_get_setup(link_);
  root_ = xcb_setup_roots_iterator(setup).data->root;
  window_ = xcb_generate_id(link_);
  id_mask_ = setup->resource_id_mask;
  glfw_id_ = static_cast<std::uint32_t>(XAllocID(x11_display()));
  const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
  xcb_create_window(link_, XCB_COPY_FROM_PARENT, window_, root_, 0, 0, 1, 1, 0,
                    XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &events);
}

X11Client::~X11Client() {
  if (listener_.joinable()) {
    // To XCB this is the end of the connection, which ends its wait.
    shutdown(xcb_get_file_descriptor(link_), SHUT_RD);
    listener_.join();
  }
  xcb_disconnect(link_);
}

xcb_atom_t X11Client::atom(std::string_view name) const {
  const auto request =
      xcb_intern_atom(link_, 0, static_cast<std::uint16_t>(name.size()), name.data());
  const Reply<xcb_intern_atom_reply_t> reply(xcb_intern_atom_reply(link_, request, nullptr));
  return reply ? reply->atom : xcb_atom_t{};
}

xcb_window_t X11Client::owner(xcb_atom_t selection) const {
  const Reply<xcb_get_selection_owner_reply_t> reply(
      xcb_get_selection_owner_reply(link_, xcb_get_selection_owner(link_, selection), nullptr));
  return reply ? reply->owner : xcb_window_t{};
}

// The bits of an ID that are outside the mask name the client.
bool X11Client::is_glfws(xcb_window_t window) const {
  return ((window ^ glfw_id_) & ~id_mask_) == 0;
}

X11Client::Property X11Client::read(xcb_window_t window, xcb_atom_t name, bool remove) const {
  const auto request =
      xcb_get_property(link_, remove ? 1 : 0, window, name, XCB_GET_PROPERTY_TYPE_ANY, 0,
                       std::numeric_limits<std::int32_t>::max() / 4);
  const Reply<xcb_get_property_reply_t> reply(xcb_get_property_reply(link_, request, nullptr));
  if (!reply) return {};
  return {reply->type,
          {static_cast<const char*>(xcb_get_property_value(reply.get())),
           static_cast<std::size_t>(xcb_get_property_value_length(reply.get()))}};
}

X11Client::Reply<xcb_generic_event_t> X11Client::next_event(
    std::chrono::milliseconds timeout) const {
  xcb_flush(link_);
  if (Reply<xcb_generic_event_t> event{xcb_poll_for_event(link_)}) return event;
  pollfd socket{.fd = xcb_get_file_descriptor(link_), .events = POLLIN, .revents = 0};
  poll(&socket, 1, static_cast<int>(timeout.count()));
  return Reply<xcb_generic_event_t>(xcb_poll_for_event(link_));
}

void X11Client::listen(std::function<void(const xcb_generic_event_t&)> handle) {
  xcb_flush(link_);
  listener_ = std::thread([this, handle = std::move(handle)] {
    while (const Reply<xcb_generic_event_t> event{xcb_wait_for_event(link_)}) handle(*event);
  });
}

}  // namespace zui::detail
