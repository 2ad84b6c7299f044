#include "window_memory.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/app/settings_file.hpp>
#include <zui/ui/settings_reader.hpp>

#include "os/files.hpp"

namespace zui::detail {
namespace {

Result<WindowPlacement> parse_placement(std::string_view text) {
  constexpr int longest = 16384;
  constexpr int farthest = 1'000'000;
  SettingsReader reader(text);
  reader.heading("zui-window", 1, "a window's size and position");
  if (reader.word() != "size") reader.expected("\"size\"");
  WindowPlacement read{Vec2d{reader.number(1, longest), reader.number(1, longest)}.as<float>()};
  std::string_view next = reader.word();
  if (next == "at") {
    read.position = Vec2d{reader.number(-farthest, farthest), reader.number(-farthest, farthest)}
                        .as<std::int32_t>();
    next = reader.word();
  }
  read.maximized = next == "maximized";
  return reader.status().map([&] { return read; });
}

}  // namespace

Result<> WindowMemory::restore(const std::string& folder, Window& window) {
  if (folder.empty()) return {};
  path_ = folder + "/window";
  if (os::kind_of(path_) == os::PathKind::Missing) return {};
  constexpr std::size_t most_bytes = 4096;
  return read_settings_file(path_, most_bytes)
      .and_then([this](const std::string& text) {
        return parse_placement(text).map_error(
            [this](const Error& error) { return Error{path_ + ": " + error.message}; });
      })
      .map([&](const WindowPlacement& stored) { window.place(*(placement_ = stored)); });
}

void WindowMemory::follow(const WindowState& state, bool by_user, bool has_others) {
  if (path_.empty() || state.minimized) return;
  WindowPlacement now{state.size.as<float>(), state.position()};
  if (state.maximized) now = placement_.value_or(now);
  now.maximized = state.maximized;
  unsaved_ |= has_others || (by_user && placement_ != now);
  placement_ = now;
}

Result<> WindowMemory::store() {
  if (!std::exchange(unsaved_, false)) return {};
  const auto whole = [](float length) { return std::to_string(std::max(1L, std::lround(length))); };
  std::string text =
      "zui-window 1\nsize " + whole(placement_->size.x) + ' ' + whole(placement_->size.y) + '\n';
  if (const std::optional<PixelVec>& at = placement_->position) {
    text += "at " + std::to_string(at->x) + ' ' + std::to_string(at->y) + '\n';
  }
  if (placement_->maximized) text += "maximized\n";
  return write_settings_file(path_, text);
}

}  // namespace zui::detail
