#include "platform/glfw/put_pixels.hpp"

#ifdef ZUI_WITH_X11

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include <xcb/xcb.h>

#include "platform/linux/glfw_x11.hpp"

namespace zui::detail {
namespace {

constexpr std::uint8_t depth = 24;

bool takes_bgra(Display* display, ::Window window) {
  XWindowAttributes attributes{};
  if (XGetWindowAttributes(display, window, &attributes) == 0) return false;
  int count = 0;
  const std::unique_ptr<XPixmapFormatValues, decltype(&XFree)> formats(
      XListPixmapFormats(display, &count), XFree);
  const auto padded = [](const XPixmapFormatValues& format) {
    return format.depth == depth && format.bits_per_pixel == 32 && format.scanline_pad == 32;
  };
  return attributes.depth == depth && attributes.visual->red_mask == 0xFF0000 &&
         attributes.visual->blue_mask == 0xFF && ImageByteOrder(display) == LSBFirst &&
         std::any_of(formats.get(), formats.get() + count, padded);
}

// XCB, since it returns its errors where Xlib would call the process's handlers.
class Connection {
 public:
  Connection(const char* display, xcb_window_t window)
      : link_(xcb_connect(display, nullptr), xcb_disconnect),
        window_(window),
        context_(xcb_generate_id(link_.get())) {
    xcb_create_gc(link_.get(), context_, window_, 0, nullptr);
  }

  bool broken() const { return xcb_connection_has_error(link_.get()) != 0; }

  // It waits for the server, so that pictures cannot pile up on a slow link.
  Result<> put(std::span<const render::WindowPixels> parts) {
    std::vector<xcb_void_cookie_t> requests;
    for (const render::WindowPixels& part : parts) send(part, requests);
    bool refused = false;
    for (const xcb_void_cookie_t request : requests) {
      const std::unique_ptr<xcb_generic_error_t, decltype(&std::free)> error(
          xcb_request_check(link_.get(), request), std::free);
      refused |= error != nullptr;
    }
    if (broken()) return fail("the connection to the display was lost");
    if (refused) return fail("another program destroyed the window");
    return {};
  }

 private:
  // In strips that fit in any server's longest request, which is 256 KiB.
  void send(const render::WindowPixels& part, std::vector<xcb_void_cookie_t>& requests) {
    constexpr std::size_t strip_bytes = 255 << 10;
    const auto area = part.area.as<std::size_t>();
    const std::size_t row_bytes = area.width * 4;
    const std::size_t most_rows = std::max<std::size_t>(strip_bytes / row_bytes, 1);
    for (std::size_t row = 0; row < area.height; row += most_rows) {
      const std::size_t rows = std::min(most_rows, area.height - row);
      requests.push_back(xcb_put_image_checked(
          link_.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, window_, context_,
          static_cast<std::uint16_t>(area.width), static_cast<std::uint16_t>(rows),
          static_cast<std::int16_t>(area.x), static_cast<std::int16_t>(area.y + row), 0, depth,
          static_cast<std::uint32_t>(rows * row_bytes),
          reinterpret_cast<const std::uint8_t*>(&part.bytes[row * row_bytes])));
    }
  }

  std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> link_;
  xcb_window_t window_;
  xcb_gcontext_t context_;
};

}  // namespace

PutPixels put_pixels_for(GLFWwindow* window) {
  Display* display = x11_display();
  if (display == nullptr || !takes_bgra(display, glfwGetX11Window(window))) return {};
  const auto connection = std::make_shared<Connection>(
      DisplayString(display), static_cast<xcb_window_t>(glfwGetX11Window(window)));
  if (connection->broken()) return {};
  return [connection](auto parts) { return connection->put(parts); };
}

}  // namespace zui::detail

#else

zui::detail::PutPixels zui::detail::put_pixels_for(GLFWwindow* /*window*/) { return {}; }

#endif
