#pragma once

#include <chrono>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include <xcb/xcb.h>

namespace zui::detail {

/// A connection of its own to GLFW's X server, with a window that is never shown. If it breaks,
/// every answer is empty.
class X11Client {
 public:
  struct Free {
    void operator()(void* reply) const { std::free(reply); }  // NOLINT(*-owning-memory)
  };
  template <class T>
  using Reply = std::unique_ptr<T, Free>;
  struct Property {
    xcb_atom_t type = XCB_NONE;
    std::string bytes{};
  };

  X11Client();
  X11Client(const X11Client&) = delete;
  X11Client& operator=(const X11Client&) = delete;
  ~X11Client();

  xcb_connection_t* link() const { return link_; }
  xcb_window_t root() const { return root_; }
  /// It hears of changes to its properties.
  xcb_window_t window() const { return window_; }
  xcb_atom_t atom(std::string_view name) const;
  xcb_window_t owner(xcb_atom_t selection) const;
  /// Whether GLFW's connection made the window.
  bool is_glfws(xcb_window_t window) const;
  Property read(xcb_window_t window, xcb_atom_t name, bool remove) const;

  /// Null if none comes in time.
  Reply<xcb_generic_event_t> next_event(std::chrono::milliseconds timeout) const;
  /// Instead, has another thread call `handle` with each event, until this is destroyed.
  void listen(std::function<void(const xcb_generic_event_t&)> handle);

  /// The event as a `T`, or null if it is not of `type`.
  template <class T>
  static const T* as(const xcb_generic_event_t& event, int type) {
    return (event.response_type & 0x7F) == type ? reinterpret_cast<const T*>(&event) : nullptr;
  }

 private:
  xcb_connection_t* link_;
  xcb_window_t root_ = XCB_NONE;
  xcb_window_t window_ = XCB_NONE;
  std::uint32_t id_mask_ = 0;
  std::uint32_t glfw_id_ = 0;
  std::thread listener_;
};

}  // namespace zui::detail
