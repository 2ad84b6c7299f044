#include <optional>

#include "os/end_signals.hpp"
#include "platform/glfw/glfw_clipboard.hpp"
#include "platform/glfw/window_system.hpp"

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
  }

#ifdef ZUI_WITH_X11
  bool has_primary() const override { return on_x11(); }
  std::string primary_text() override { return pasted(reader().read("PRIMARY")); }
  void set_primary_text(std::string_view text) override {
    if (!primary_) primary_.emplace();
    primary_->offer(text);
  }

 private:
  Result<std::string> read() override {
    if (!on_x11() || reader().is_glfws("CLIPBOARD")) return GlfwClipboard::read();
    return reader().read("CLIPBOARD");
  }
  SelectionReader& reader() { return reader_ ? *reader_ : reader_.emplace(patience, no_answer); }

  // GLFW may start after this is made.
  std::optional<SelectionReader> reader_;
  std::optional<PrimaryOwner> primary_;
#endif
};

}  // namespace

std::shared_ptr<Clipboard> system_clipboard() { return std::make_shared<LinuxClipboard>(); }

}  // namespace zui::detail
