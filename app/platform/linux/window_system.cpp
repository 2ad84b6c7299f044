#include "platform/glfw/window_system.hpp"

#include "platform/linux/glfw_wayland.hpp"

bool zui::detail::on_wayland() { return wayland_display() != nullptr; }
void zui::detail::confine_pointer(std::optional<PixelRect> /*area*/) {}

#ifdef ZUI_WITH_X11

#include <atomic>
#include <locale>
#include <sstream>

#include <GLFW/glfw3.h>
#include <X11/Xatom.h>
#include <X11/Xresource.h>
#include <X11/Xutil.h>

#include "platform/linux/glfw_x11.hpp"
#include "platform/linux/x11_client.hpp"

namespace zui::detail {
namespace {

float scale_in(const std::string& resources) {
  XrmDatabase database = XrmGetStringDatabase(resources.c_str());
  char* type = nullptr;
  XrmValue value{};
  float dpi = 0;
  if (XrmGetResource(database, "Xft.dpi", "Xft.Dpi", &type, &value) != 0) {
    std::istringstream text(value.addr);
    text.imbue(std::locale::classic());
    text >> dpi;
  }
  XrmDestroyDatabase(database);
  return dpi > 0 ? dpi / 96 : 1;
}

class ResourceWatcher final : public ScaleWatcher {
 public:
  ResourceWatcher() {
    const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
    xcb_change_window_attributes(client_.link(), client_.root(), XCB_CW_EVENT_MASK, &events);
    read();
    client_.listen([this](const xcb_generic_event_t& event) {
      const auto* change = X11Client::as<xcb_property_notify_event_t>(event, XCB_PROPERTY_NOTIFY);
      if (change == nullptr || change->atom != XCB_ATOM_RESOURCE_MANAGER) return;
      read();
      glfwPostEmptyEvent();
    });
  }

  float scale() const override { return scale_; }

 private:
  void read() {
    scale_ = scale_in(client_.read(client_.root(), XCB_ATOM_RESOURCE_MANAGER, false).bytes);
  }

  std::atomic<float> scale_ = 1;
  /// Last, so that its thread ends first.
  X11Client client_;
};

}  // namespace

bool on_x11() { return x11_display() != nullptr; }

void set_native_owner(std::uintptr_t window, std::uintptr_t owner) {
  Display* display = x11_display();
  if (display == nullptr) return;
  if (owner != 0) {
    XSetTransientForHint(display, window, owner);
    // A window manager need not restack for the hint alone.
    XRaiseWindow(display, window);
  } else {
    XDeleteProperty(display, window, XA_WM_TRANSIENT_FOR);
  }
  XFlush(display);
}

std::shared_ptr<ScaleWatcher> watch_scale() {
  if (!on_x11()) return nullptr;
  // One serves every window.
  static std::weak_ptr<ScaleWatcher> shared;
  std::shared_ptr<ScaleWatcher> watcher = shared.lock();
  if (!watcher) shared = watcher = std::make_shared<ResourceWatcher>();
  return watcher;
}

}  // namespace zui::detail

#else

bool zui::detail::on_x11() { return false; }
void zui::detail::set_native_owner(std::uintptr_t /*window*/, std::uintptr_t /*owner*/) {}
std::shared_ptr<zui::detail::ScaleWatcher> zui::detail::watch_scale() { return nullptr; }

#endif
