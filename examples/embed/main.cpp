// ZUI inside an engine that owns the device, the command buffer and the loop. It draws a panel over
// the engine's picture, and saves the last frame.

#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

#include <png.h>

#include <zui/render/recorder.hpp>
#include <zui/ui/context.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "host.hpp"

namespace {

template <class T>
T or_throw(zui::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

void panel(zui::Ui& ui, int frame, bool& shadows) {
  const zui::Look look{.background = ui.theme().panel, .radius = ui.theme().panel_radius};
  column(ui, {.padding = 16}, [&] {
    column(ui, {.width = 200, .gap = 8, .padding = 12, .look = look}, [&] {
      heading(ui, "Engine settings");
      label(ui, "Frame " + std::to_string(frame));
      checkbox(ui, "Shadows", shadows);
      if (button(ui, "Reset")) shadows = true;
    });
  });
}

std::vector<std::uint8_t> run(bool validate) {
  Host host;
  host.start(validate);
  auto recorder =
      or_throw(zui::render::Recorder::create({host.instance, host.physical_device, host.device}));
  zui::Context context;
  const zui::PixelVec size{Host::width, Host::height};
  bool shadows = true;

  std::vector<std::uint8_t> pixels;
  for (int number = 1; number <= 3; ++number) {
    const zui::Frame& frame = context
                                  .run_frame({.size = size, .now = zui::Seconds(number / 60.0)},
                                             [&](zui::Ui& ui) { panel(ui, number, shadows); })
                                  .frame;
    host.begin_frame();
    // Uploads and scene views go outside the engine's rendering, and the UI inside it.
    const zui::TimelineValue recorded = or_throw(recorder.record(host.commands, frame));
    host.begin_rendering();
    or_throw(recorder.draw(host.commands, frame.ui, {.color = {size, Host::format}}));
    pixels = host.end_frame();

    // An engine with frames in flight reports each one whenever its fence has signalled.
    for (zui::PickResult& pick : recorder.finished(recorded).picks) {
      context.push_pick_result(std::move(pick));
    }
  }
  return pixels;
}

void save(const std::string& path, const std::vector<std::uint8_t>& pixels) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = Host::width,
                .height = Host::height,
                .format = PNG_FORMAT_RGBA};
  if (png_image_write_to_file(&png, path.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(path + ": " + png.message);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const bool validate = argc > 1 && std::string_view(argv[1]) == "--validate";
  if (argc != (validate ? 3 : 2) || argv[argc - 1][0] == '-') {
    std::fputs("usage: zui-embed [--validate] PICTURE.png\n", stderr);
    return 2;
  }
  try {
    save(argv[argc - 1], run(validate));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zui-embed: %s\n", error.what());
    return 1;
  }
}
