#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/render_data/texture.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

struct ProgressOptions {
  BoxKey key{};
  Size width = grow();
  /// Without it there is only the bar, and `name` is only the accessible name.
  bool show_label = true;
  /// Shown in place of the percentage, such as "12 of 40".
  std::string_view text{};
};

/// A bar that is filled to `fraction`, from 0 to 1. With none, or NaN, it sweeps like a spinner.
void progress_bar(Ui& ui, std::string_view name, std::optional<double> fraction,
                  const ProgressOptions& options = {}, CallSite site = CallSite::current());

struct SpinnerOptions {
  BoxKey key{};
  /// Zero is the theme's icon size.
  float size = 0;
};

/// Turns while it is declared, without making scripts wait. It is still under reduced motion.
void spinner(Ui& ui, std::string_view name, const SpinnerOptions& options = {},
             CallSite site = CallSite::current());

enum class ImageFit : std::uint8_t {
  Contain,  ///< All of it, in proportion.
  Cover,    ///< The whole box, in proportion, with the rest cut off.
  Stretch,
};

struct ImageOptions {
  BoxKey key{};
  /// A side left to fit follows the other in proportion; with both, it is the image's own size.
  Size width{};
  Size height{};
  ImageFit fit = ImageFit::Contain;
  float radius = 0;
  Color tint = rgb(0xFFFFFF);
};

/// Shows a texture whose own size is `size`, in logical pixels. `name` describes it.
void image(Ui& ui, std::string_view name, TextureId texture, Vec2 size,
           const ImageOptions& options = {}, CallSite site = CallSite::current());

struct LinkOptions {
  BoxKey key{};
  /// Where it leads. It is only shown, as the tooltip: the caller acts on the click.
  std::string_view target{};
  bool disabled = false;
};

/// Underlined text, which is true when clicked.
Response link(Ui& ui, std::string_view text, const LinkOptions& options = {},
              CallSite site = CallSite::current());

enum class ToastKind : std::uint8_t { Info, Success, Warning, Error };

struct ToastOptions {
  ToastKind kind = ToastKind::Info;
  /// Counted from when it is first shown. The default is 4 s, or 10 s for a warning or an error.
  std::optional<Seconds> duration{};
};

/// Short messages that come and go. Add to it at any time on the UI's thread, and show it with
/// toasts(). It holds at most 100, and then drops the oldest.
class Toasts {
 public:
  /// A message that is already there is counted, and its time starts again.
  void add(std::string text, const ToastOptions& options = {});
  void clear() { messages_.clear(); }
  bool empty() const { return messages_.empty(); }

 private:
  friend void toasts(Ui& ui, Toasts& messages, CallSite site);

  struct Message {
    std::uint64_t key = 0;
    std::string text{};
    ToastKind kind = ToastKind::Info;
    Seconds duration{};
    std::uint64_t count = 1;
    std::optional<Seconds> ends{};
  };

  std::vector<Message> messages_;
  std::uint64_t added_ = 0;
};

/// Shows the oldest five at the bottom right of the window, over everything. They stay while the
/// pointer is on them. Call it last, outside retained(). It declares "Dismiss notifications".
void toasts(Ui& ui, Toasts& messages, CallSite site = CallSite::current());

}  // namespace zui
