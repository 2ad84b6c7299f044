#include <stdexcept>

#include <png.h>

#include "support/desktop.hpp"

namespace zui::test {
namespace {

// A click gives the focus, and only two chords are the window manager's.
constexpr std::string_view openbox_settings = R"(<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard>
    <keybind key="W-F4"><action name="Close"/></keybind>
    <keybind key="W-Up"><action name="ToggleMaximize"/></keybind>
  </keyboard>
  <mouse><context name="Client">
    <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
  </context></mouse>
</openbox_config>)";

int number_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) throw std::runtime_error("no " + std::string(label) + " in " + text);
  return std::stoi(text.substr(at + label.size()));
}

std::uint32_t read_word(std::string_view bytes, bool big_endian) {
  std::uint32_t word = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    word = word << 8 | static_cast<unsigned char>(bytes.at(big_endian ? index : 3 - index));
  }
  return word;
}

png_image png_header(PixelVec size = {}) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(size.x);
  png.height = static_cast<png_uint_32>(size.y);
  png.format = PNG_FORMAT_RGB;
  return png;
}

}  // namespace

std::uint32_t Picture::at(PixelVec point) const {
  return pixels.at(static_cast<std::size_t>(point.y) * static_cast<std::size_t>(size.x) +
                   static_cast<std::size_t>(point.x));
}

Picture Picture::read_png(const std::string& path) {
  png_image png = png_header();
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0)
    throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> bytes(PNG_IMAGE_SIZE(png));
  if (png_image_finish_read(&png, nullptr, bytes.data(), 0, nullptr) == 0) {
    throw std::runtime_error(png.message);
  }
  Picture picture{{static_cast<int>(png.width), static_cast<int>(png.height)}};
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    picture.pixels.push_back(
        static_cast<std::uint32_t>(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]));
  }
  return picture;
}

void Picture::write_png(const std::string& path) const {
  std::vector<std::uint8_t> bytes;
  for (const std::uint32_t pixel : pixels) {
    for (const int shift : {16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  png_image png = png_header(size);
  if (png_image_write_to_file(&png, path.c_str(), 0, bytes.data(), 0, nullptr) == 0) {
    throw std::runtime_error(png.message);
  }
}

std::optional<std::string> Desktop::missing() {
  if (on_windows) return std::string(linux_only) + "it drives an X server";
  std::string names;
  for (const char* program : {"Xvfb", "openbox", "xdotool", "xrdb", "xwininfo"}) {
    if (!installed(program)) (names += ' ') += program;
  }
  return names.empty() ? std::nullopt : std::optional("not installed:" + names);
}

Desktop::Desktop(const DesktopOptions& options)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", home_.path(),
               "-screen", "0",
               std::to_string(options.size.x) + 'x' + std::to_string(options.size.y) + "x24"}),
      environment_{"DISPLAY=:" + server_.next_line(),
                   "HOME=" + home_.path(),
                   "XDG_CONFIG_HOME=" + home_.path("config"),
                   "XDG_STATE_HOME=" + home_.path("state"),
                   "XMODIFIERS=@im=none",
                   "LC_ALL=C.UTF-8"} {
  run({"xrdb", "-nocpp", "-merge"}, "Xft.dpi: " + std::to_string(options.dpi) + '\n');
  manager_ = start({"openbox", "--sm-disable", "--config-file",
                    home_.write("openbox.xml", openbox_settings), "--startup", "echo ready"});
  while (manager_->next_line() != "ready") continue;
}

std::unique_ptr<Process> Desktop::start(const Words& command, const Words& environment) const {
  Words entries = environment_;
  entries.insert(entries.end(), environment.begin(), environment.end());
  return std::make_unique<Process>(command, entries);
}

std::string Desktop::run(const Words& command, std::string_view input) const {
  const Outcome outcome = run_program(command, input, environment_);
  if (outcome.status != 0) throw std::runtime_error(command[0] + " failed: " + outcome.errors);
  return outcome.output;
}

std::string Desktop::xdotool(Words arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  return run(arguments);
}

std::string Desktop::wait_for_window(Process& program) const {
  const Words search{"xdotool", "search", "--onlyvisible", "--pid", std::to_string(program.id())};
  std::string found;
  const bool over = eventually([&] {
    found = run_program(search, {}, environment_).output;
    const bool focused =
        !found.empty() &&
        run_program({"xdotool", "getwindowfocus"}, {}, environment_).output == found;
    return focused || !program.running();
  });
  if (!over || !program.running()) throw std::runtime_error("no window came:\n" + program.errors());
  return found.substr(0, found.find('\n'));
}

// A search fails if any window closes meanwhile, as one does that only tries out OpenGL.
std::string Desktop::find_window(const std::string& title) const {
  const Words search{"xdotool", "search", "--onlyvisible", "--name", title};
  std::string found;
  if (!eventually(
          [&] { return !(found = run_program(search, {}, environment_).output).empty(); })) {
    throw std::runtime_error("no window has the title " + title);
  }
  return found.substr(0, found.find('\n'));
}

PixelRect Desktop::area_of(const std::string& window) const {
  const std::string facts = run({"xwininfo", "-id", window});
  return {number_after(facts, "Absolute upper-left X:"),
          number_after(facts, "Absolute upper-left Y:"), number_after(facts, "Width:"),
          number_after(facts, "Height:")};
}

void Desktop::move_pointer(const std::string& window, PixelVec position) const {
  const PixelVec target = area_of(window).origin() + position;
  xdotool({"mousemove", "--", std::to_string(target.x), std::to_string(target.y)});
}

// The server keeps its screen in an XWD file: a header of big-endian words, a palette, and pixels.
Picture Desktop::screenshot(PixelRect area) const {
  const std::string file = read_text(home_.path("Xvfb_screen0"));
  const std::string_view bytes = file;
  const auto header = [&](std::size_t index) -> std::size_t {
    return read_word(bytes.substr(4 * index), true);
  };
  const PixelRect screen{0, 0, static_cast<int>(header(4)), static_cast<int>(header(5))};
  const bool big_endian = header(7) != 0;
  const std::size_t row_bytes = header(12);
  const std::size_t first_pixel = header(0) + 12 * header(19);

  const BasicRect<std::size_t> part = area.intersect(screen).as<std::size_t>();
  Picture picture{part.size().as<int>()};
  for (std::size_t y = part.y; y < part.bottom(); ++y) {
    for (std::size_t x = part.x; x < part.right(); ++x) {
      const std::string_view pixel = bytes.substr(first_pixel + y * row_bytes + 4 * x);
      picture.pixels.push_back(read_word(pixel, big_endian) & 0xFFFFFF);
    }
  }
  return picture;
}

}  // namespace zui::test
