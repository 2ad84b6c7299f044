#include "command_line.hpp"

#include <cctype>
#include <cstdio>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "os/streams.hpp"
#include "os/text.hpp"

namespace zui::detail {
namespace {

Result<Vec2d> read_size(std::string_view text) {
  for (const std::string_view cross : {"x", "X", "\u00D7"}) {
    const std::size_t at = text.find(cross);
    if (at == std::string_view::npos) continue;
    const double width = os::read_number(text.substr(0, at)).value_or(0);
    const double height = os::read_number(text.substr(at + cross.size())).value_or(0);
    if (width >= 1 && height >= 1) return Vec2d{width, height};
  }
  return fail("--size takes a width and a height of at least 1, as in 1600x900, not \"" +
              std::string(text) + '"');
}

Result<> read_display(const std::string& size, const std::string& scale, const AppOptions& options,
                      CommandLine& line) {
  if (!size.empty()) {
    const Result<Vec2d> read = read_size(size);
    if (!read) return fail(read.error());
    line.size = *read;
  }
  if (!scale.empty()) {
    const std::optional<double> read = os::read_number(scale);
    if (!read) return fail("--scale takes a number, as in 1.5, not \"" + scale + '"');
    line.scale = static_cast<float>(*read);
  }
  return testing::Display{line.size.value_or(options.size.as<double>()), line.scale.value_or(1)}
      .check();
}

Result<> read_renderer(std::string name, CommandLine& line) {
  const std::string typed = name;
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (name == "vulkan") line.renderer = GraphicsApi::Vulkan;
  if (name == "gl" || name == "opengl") line.renderer = GraphicsApi::OpenGl;
  if (line.renderer || name.empty()) return {};
  return fail("--renderer takes vulkan or gl, not \"" + typed + '"');
}

Result<> check_outputs(const CommandLine& line) {
  for (const std::string& output : {line.record, line.screenshot}) {
    if (os::same_file(output, line.file) || os::same_file(output, line.script)) {
      return fail(output + " is an input, and would be overwritten");
    }
  }
  return {};
}

}  // namespace

tl::expected<CommandLine, int> parse_command_line(int argc, const char* const* argv,
                                                  const AppOptions& options) {
  const std::vector<std::string> words = os::arguments(argc, argv);
  CommandLine line{.program = words.empty() ? "zui" : os::program_name(words.front())};
  std::string size;
  std::string scale;
  std::string renderer;
  CLI::App parser(options.description.empty() ? options.title : options.description, line.program);
  const auto option = [&](const char* name, const char* type, std::string& text, const char* help) {
    parser.add_option(name, text, help)
        ->type_name(type)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->check([](const std::string& value) -> std::string {
          return value.empty() || value.starts_with("--") ? "a value is missing" : "";
        });
  };
  if (!options.file_help.empty()) option("FILE", "", line.file, options.file_help.c_str());
  parser.add_flag("--headless", line.headless, "Run without a window or a display");
  option("--size", "WxH", size, "The window's size in logical pixels");
  option("--scale", "S", scale, "Physical pixels for each logical one");
  option("--script", "FILE|-", line.script, "Play a script, or standard input, and exit");
  option("--record", "FILE", line.record, "Write the input as a script");
  option("--screenshot", "PNG", line.screenshot, "Save the last picture");
  option("--renderer", "vulkan|gl", renderer, "Draw with Vulkan, or with OpenGL and no 3D views");
  option("--gpu", "NAME", line.gpu, "Use the device with this in its name");
  parser.add_flag("--validate", line.validate,
                  "Fail on any message of Vulkan's validation layer, or OpenGL error");
  parser.add_flag("--no-config", line.no_config, "Read and write no settings or recovery files");

  Result<> checked;
  try {
    // CLI11 takes them last first.
    if (!words.empty()) parser.parse(std::vector(words.rbegin(), words.rend() - 1));
    checked = read_display(size, scale, options, line)
                  .and_then([&] { return read_renderer(renderer, line); })
                  .and_then([&] { return check_outputs(line); });
  } catch (const CLI::CallForHelp&) {
    os::write_text(stdout, parser.help());
    return tl::unexpected(0);
  } catch (const CLI::ParseError& error) {
    checked = fail(error.what());
  }
  if (checked) return line;
  os::write_text(stderr, line.program + ": " + checked.error().message + "\nRun " + line.program +
                             " --help for the usage.\n");
  return tl::unexpected(exit_usage);
}

}  // namespace zui::detail
