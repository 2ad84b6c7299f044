#include "graphics.hpp"

namespace zui::detail {
namespace {

#ifdef ZUI_WITH_VULKAN
constexpr bool built_with_vulkan = true;
#else
constexpr bool built_with_vulkan = false;
#endif
constexpr const char* not_built = "this program was built without Vulkan";

// Why a program draws in software.
constexpr std::string_view no_gpu_for_vulkan = "no GPU was found for Vulkan 1.3";
constexpr std::string_view no_gpu_for_opengl = "no GPU was found for OpenGL 3.3";
constexpr std::string_view no_gpu = "no GPU was found for Vulkan 1.3 or OpenGL 3.3";
constexpr std::string_view only_vulkan_will_do =
    "scene views and render passes need Vulkan 1.3, and no GPU was found for that";

std::optional<GraphicsApi> demanded_api(const CommandLine& line) {
  if (line.renderer) return line.renderer;
  if (!built_with_vulkan) return GraphicsApi::OpenGl;
  if (line.validate || !line.gpu.empty()) return GraphicsApi::Vulkan;
  return std::nullopt;
}

std::string_view no_gpu_for(GraphicsApi api) {
  return api == GraphicsApi::Vulkan ? no_gpu_for_vulkan : no_gpu_for_opengl;
}

auto neither(const Error& vulkan, const Error& opengl) {
  return fail(vulkan.message + ". OpenGL failed too: " + opengl.message);
}

}  // namespace

struct Graphics::Candidate {
  struct Close {
    Platform* platform;
    void operator()(const Window* unused) const { platform->close_window(*unused); }
  };

  std::unique_ptr<Window, Close> window;
  Result<std::unique_ptr<Backend>> backend;
};

Graphics::Graphics(const CommandLine& line, std::function<void()> wake)
    : headless_(line.headless),
      api_(demanded_api(line)),
      options_{.gpu = line.gpu, .wake = std::move(wake)} {
  if (line.validate) {
    options_.on_validation = [this](std::string text) { validation_.push_back(std::move(text)); };
  }
  if (!built_with_vulkan) {
    no_vulkan_ = Error{not_built};
  } else if (api_ == GraphicsApi::OpenGl) {
    no_vulkan_ = Error{"this program was started with --renderer gl"};
  }
}

Result<std::unique_ptr<Backend>> Graphics::open_backend(GraphicsApi api, Window& window) const {
  if (api == GraphicsApi::OpenGl) return open_gl_backend(window, options_);
#ifdef ZUI_WITH_VULKAN
  return open_vulkan_backend(window, options_);
#else
  return fail(not_built);
#endif
}

Graphics::Candidate Graphics::try_api(GraphicsApi api, Platform& platform,
                                      WindowOptions options) const {
  options.opengl = api == GraphicsApi::OpenGl;
  const Result<Window*> window = platform.open_window(options);
  if (!window) return {{nullptr, {&platform}}, fail(window.error())};
  return {{*window, {&platform}}, open_backend(api, **window)};
}

Result<Window*> Graphics::open(Platform& platform, const WindowOptions& options) {
  if (api_ == GraphicsApi::Vulkan && no_vulkan_) return fail(*no_vulkan_);
  Result<Window*> opened =
      headless_ || backend ? platform.open_window(options) : choose_for_screen(platform, options);
  window_ = opened.value_or(nullptr);
  return opened;
}

Result<Window*> Graphics::choose_for_screen(Platform& platform, const WindowOptions& options) {
  const auto take = [this](Candidate& chosen, std::string_view why_software) -> Result<Window*> {
    if (!chosen.backend) return fail(chosen.backend.error());
    adopt(std::move(*chosen.backend), why_software);
    return chosen.window.release();
  };
  Candidate first = try_api(api_.value_or(GraphicsApi::Vulkan), platform, options);
  if (api_) return take(first, no_gpu_for(*api_));
  // With no window at all, another API will not help.
  if (!first.window) return fail(first.backend.error());
  if (first.backend && (!(*first.backend)->software() || has_passes_)) {
    return take(first, only_vulkan_will_do);
  }

  Candidate second = try_api(GraphicsApi::OpenGl, platform, options);
  if (first.backend) {
    return take(second.backend && !(*second.backend)->software() ? second : first, no_gpu);
  }
  no_vulkan_ = first.backend.error();
  if (!second.backend) return neither(*no_vulkan_, second.backend.error());
  return take(second, no_gpu);
}

Result<> Graphics::choose_offscreen(bool needs_vulkan) {
  const GraphicsApi api = api_.value_or(GraphicsApi::Vulkan);
  Result<std::unique_ptr<Backend>> opened = open_backend(api, *window_);
  if (opened || api_ || needs_vulkan) {
    return opened.map([&](auto& chosen) { adopt(std::move(chosen), no_gpu_for(api)); });
  }
  no_vulkan_ = opened.error();
  opened = open_backend(GraphicsApi::OpenGl, *window_);
  if (!opened) return neither(*no_vulkan_, opened.error());
  adopt(std::move(*opened), no_gpu);
  return {};
}

void Graphics::change_to_vulkan(Frame& requests) {
  Result<std::unique_ptr<Backend>> opened = open_backend(GraphicsApi::Vulkan, *window_);
  if (!opened) {
    no_vulkan_ = opened.error();
    // The next frame shows the message.
    return options_.wake();
  }
  requests.absorb({.texture_updates = backend->take_textures()});
  earlier_stats_ = backend->stats();
  for (std::string& warning : backend->take_warnings()) warnings_.push_back(std::move(warning));
  adopt(std::move(*opened), only_vulkan_will_do);
}

void Graphics::adopt(std::unique_ptr<Backend> chosen, std::string_view why_software) {
  backend = std::move(chosen);
  if (!backend->software()) return;
  software_notice_ = "drawing in software, with " + backend->name() + ", because " +
                     std::string(options_.gpu.empty() ? why_software : "--gpu names it");
}

Result<> Graphics::prepare(bool has_scene, Frame& requests) {
  const bool needs_vulkan = has_scene || has_passes_;
  if (Result<> chosen = backend ? Result<>() : choose_offscreen(needs_vulkan); !chosen) {
    return chosen;
  }
  if (needs_vulkan && !backend->draws_scenes()) {
    // Nobody watches a headless run, so its pictures and picks must not quietly be wrong.
    if (headless_ && !api_) return fail(*no_vulkan_);
    if (!no_vulkan_) change_to_vulkan(requests);
  }
  for (const auto& [stage, make] : std::exchange(waiting_passes_, {})) {
    if (backend->draws_scenes()) {
      backend->add_pass(stage, make);
    } else {
      warnings_.push_back("render passes are left out: they " + need_vulkan());
      has_passes_ = false;
    }
  }
  return {};
}

void Graphics::add_pass(render::PassStage stage, App::PassFactory make) {
  waiting_passes_.emplace_back(stage, std::move(make));
  has_passes_ = true;
}

std::string Graphics::scene_message() const {
  if (!no_vulkan_ || (headless_ && !api_)) return {};
  return "3D views " + need_vulkan();
}

std::string Graphics::need_vulkan() const {
  return (api_ ? "need Vulkan, but " : "need Vulkan, which failed: ") + no_vulkan_->message;
}

render::RenderStats Graphics::stats() const {
  return continued(earlier_stats_, backend ? backend->stats() : render::RenderStats());
}

std::vector<std::string> Graphics::take_warnings() {
  if (backend) {
    for (std::string& warning : backend->take_warnings()) warnings_.push_back(std::move(warning));
  }
  return std::exchange(warnings_, {});
}

}  // namespace zui::detail
