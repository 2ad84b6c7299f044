#include <optional>

#include "os/end_signals.hpp"
#include "platform/glfw/glfw_clipboard.hpp"
#include "platform/glfw/window_system.hpp"
#include "platform/linux/read_watchdog.hpp"

#ifdef ZUI_WITH_X11
#include "platform/linux/x11_selections.hpp"
#endif

namespace zui::detail {
namespace {

class LinuxClipboard final : public GlfwClipboard {
 public:
  void set_text(std::string_view text) override {
    // There GLFW writes the text to a pipe, which its reader may close at any time.
    if (on_wayland()) os::survive_broken_pipes();
    GlfwClipboard::set_text(text);
    silent_until_ = {};
  }

#ifdef ZUI_WITH_X11
  bool has_primary() const override { return on_x11(); }
  std::string primary_text() override { return pasted(reader().read("PRIMARY")); }
  void set_primary_text(std::string_view text) override {
    if (!primary_) primary_.emplace();
    primary_->offer(text);
  }
#endif

 private:
  using Clock = std::chrono::steady_clock;

  Result<std::string> read() override {
#ifdef ZUI_WITH_X11
    if (on_x11() && !reader().is_glfws("CLIPBOARD")) return reader().read("CLIPBOARD");
#endif
    return on_wayland() ? read_on_wayland() : GlfwClipboard::read();
  }

  // GLFW reads the owner's pipe itself. A wl_data_device of our own would allow a plain poll(), but
  // GNOME serves only a client's newest one, and GLFW would then get no more dropped files.
  Result<std::string> read_on_wayland() {
    // The repeats of a held Ctrl+V have queued up meanwhile, and must not each wait as long.
    if (Clock::now() < silent_until_) return fail(no_answer);
    Result<std::string> text;
    if (with_read_timeout(patience, [&] { text = GlfwClipboard::read(); })) return text;
    silent_until_ = Clock::now() + patience / 2;
    return fail(no_answer);
  }

  Clock::time_point silent_until_{};

#ifdef ZUI_WITH_X11
  SelectionReader& reader() { return reader_ ? *reader_ : reader_.emplace(patience, no_answer); }

  // GLFW may start after this is made.
  std::optional<SelectionReader> reader_;
  std::optional<PrimaryOwner> primary_;
#endif
};

}  // namespace

std::shared_ptr<Clipboard> system_clipboard() { return std::make_shared<LinuxClipboard>(); }

}  // namespace zui::detail
