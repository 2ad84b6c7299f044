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

/// Options for progress_bar().
struct ProgressOptions {
  BoxKey key{};            ///< Identity among siblings. Default: from the call site.
  Size width = grow();     ///< Default: fills the available width.
  bool show_label = true;  ///< Shows the name and the percentage above the bar.
  OwnedText text{};        ///< Shown in place of the percentage, such as "12 of 40".
};

/// A bar filled to `fraction`, from 0 to 1. With std::nullopt or NaN, it shows an endless sweep.
///
///     progress_bar(ui, "Importing", 0.3);
void progress_bar(Ui& ui, std::string_view name, std::optional<double> fraction,
                  const ProgressOptions& options = {}, CallSite site = CallSite::current());

/// Options for spinner().
struct SpinnerOptions {
  BoxKey key{};    ///< Identity among siblings. Default: from the call site.
  float size = 0;  ///< In logical pixels. Default (0): Theme::icon_size.
};

/// A busy indicator. Scripts and tests do not wait for it, and Theme::reduced_motion stops it.
///
///     spinner(ui, "Loading");
void spinner(Ui& ui, std::string_view name, const SpinnerOptions& options = {},
             CallSite site = CallSite::current());

/// How an image is scaled to its box.
enum class ImageFit : std::uint8_t {
  Contain,  ///< Shows the whole image, and keeps its aspect ratio.
  Cover,    ///< Fills the box, keeps the aspect ratio, and crops the rest.
  Stretch,  ///< Fills the box, and ignores the aspect ratio.
};

/// Options for image(). With neither `width` nor `height`, the image has its natural size.
struct ImageOptions {
  BoxKey key{};                      ///< Identity among siblings. Default: from the call site.
  Size width{};                      ///< Default: follows the height, by the aspect ratio.
  Size height{};                     ///< Default: follows the width, by the aspect ratio.
  ImageFit fit = ImageFit::Contain;  ///< How the image is scaled to the box.
  float radius = 0;                  ///< Corner radius in logical pixels.
  Color tint = rgb(0xFFFFFF);        ///< Multiplies the image's colours.
};

/// Shows a texture whose natural size is `size`, in logical pixels. `name` is its accessible name.
///
///     image(ui, "Logo", texture.id(), {64, 64});
void image(Ui& ui, std::string_view name, TextureId texture, Vec2 size,
           const ImageOptions& options = {}, CallSite site = CallSite::current());

/// Options for link().
struct LinkOptions {
  BoxKey key{};           ///< Identity among siblings. Default: from the call site.
  OwnedText target{};     ///< The address to show as a tooltip. It is never opened for you.
  bool disabled = false;  ///< Dims the widget and blocks its input.
};

/// Underlined text. The response is true when it is clicked.
///
///     if (link(ui, "Show details")) visible = true;
Response link(Ui& ui, std::string_view text, const LinkOptions& options = {},
              CallSite site = CallSite::current());

enum class ToastKind : std::uint8_t { Info, Success, Warning, Error };

/// Options for Toasts::add().
struct ToastOptions {
  ToastKind kind = ToastKind::Info;  ///< Selects the icon and its colour.
  /// How long the toast stays once shown. Default: 4 s, or 10 s for a warning or an error.
  std::optional<Seconds> duration{};
};

/// A queue of short notifications, which toasts() shows. Add to it at any time on the UI's thread.
/// It holds at most 100 messages, and then drops the oldest.
class Toasts {
 public:
  /// Queues a message. If it is already queued, its count goes up and its timer restarts.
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

/// Shows the five oldest messages at the window's bottom right, over everything. They stay while
/// hovered. Call it last, outside retained(). It declares the command "Dismiss notifications".
///
///     if (button(ui, "Save")) messages.add("Saved", {.kind = ToastKind::Success});
///     toasts(ui, messages);
void toasts(Ui& ui, Toasts& messages, CallSite site = CallSite::current());

}  // namespace zui
