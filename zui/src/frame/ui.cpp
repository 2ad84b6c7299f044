#include <algorithm>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "layout/layout.hpp"

namespace zui {
namespace {

constexpr std::size_t max_diagnostics = 100;

class OwnClipboard final : public Clipboard {
 public:
  std::string text() override { return text_; }
  void set_text(std::string_view text) override { text_ = text; }

 private:
  std::string text_;
};

void keep_earlier(std::optional<Seconds>& deadline, Seconds time) {
  deadline = std::min(deadline.value_or(time), time);
}

}  // namespace

using detail::core;

detail::Core::Core(const ContextOptions& options)
    : text_owner(std::make_shared<TextEngine>(options.system_fonts)),
      clipboard(options.clipboard ? options.clipboard : std::make_shared<OwnClipboard>()),
      textures(std::make_shared<TextureQueue>()),
      last_request(std::uint64_t{options.slot} << 56U),
      next_theme(options.theme) {
  textures->slot = options.slot;
  paint_cache.check = options.check_retained;
}

detail::Core::Core(const Core* base)
    : text_owner(base->text_owner), clipboard(base->clipboard), textures(base->textures) {}

detail::Core::~Core() {
  if (const auto& capture = router.capture(); capture && !capture->ended) {
    capture->ended = CaptureEnd::OwnerGone;
  }
}

void detail::Core::complete_shown() {
  finish_layout(shown);
  if (!shown.nodes.empty()) measure_fully(shown, shown.nodes.front(), text, window_scale);
}

detail::PaintContext detail::Core::paint_context(Id window) {
  const Node* focus =
      router.focus_visible() ? with_layout(shown, shown.find(router.focus())) : nullptr;
  const Node* root = shown.find_window(window);
  const float own_scale = root != nullptr ? shown.scale_of(*root, window_scale) : window_scale;
  return {shown, theme(), text, path_scratch, own_scale, focus, window};
}

void Ui::configure(const Theme& theme, Vec2 window_size, float scale, Seconds now) {
  if (theme != window_theme_ || scale != core(*this).window_scale) ++core(*this).epoch;
  window_theme_ = theme;
  window_size_ = window_size;
  scale_ = core(*this).window_scale = scale;
  now_ = now;
}

void Ui::set_theme(const Theme& theme) { core(*this).next_theme = theme; }

bool Ui::window_focused() const {
  const detail::Core& self = core(*this);
  return self.router.window_focused() && self.router.keyboard_window() == self.windows.current;
}

Id Ui::id() const { return core(*this).current().id; }

void Ui::request_pass(CallSite site) {
  core(*this).requests.pass = site;
  core(*this).forbid_replay();
}

void detail::request_refresh(Ui& ui, CallSite site) {
  core(ui).requests.refresh = site;
  core(ui).forbid_replay();
}

void Ui::request_frame(CallSite site) {
  core(*this).requests.frame = site;
  core(*this).forbid_replay();
}

void Ui::wake_at(Seconds time, CallSite site) {
  detail::Core& self = core(*this);
  keep_earlier(self.requests.deadline, time);
  if (self.requests.deadline == time) self.requests.deadline_site = site;
  for (const std::uint32_t open : self.open_regions) {
    keep_earlier(self.tree.regions[open].deadline, time);
  }
}

std::string Ui::clipboard() const { return core(*this).clipboard->text(); }

void Ui::set_clipboard(std::string_view text) { core(*this).clipboard->set_text(text); }

void Ui::diagnose(std::string_view message, CallSite site) {
  detail::Core& self = core(*this);
  for (auto* diagnostics : {&self.output.diagnostics, &self.past_diagnostics}) {
    const bool known = std::ranges::any_of(*diagnostics, [&](const Diagnostic& other) {
      return other.site.line == site.line && other.message == message;
    });
    if (!known && diagnostics->size() < max_diagnostics) {
      diagnostics->push_back({std::string(message), site});
    }
  }
}

std::string to_string(const Diagnostic& diagnostic) {
  if (diagnostic.site.line == 0) return diagnostic.message;
  return detail::file_and_line(diagnostic.site) + ": " + diagnostic.message;
}

}  // namespace zui
