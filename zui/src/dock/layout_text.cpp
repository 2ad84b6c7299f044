#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_set>

#include <zui/ui/settings_reader.hpp>

#include "dock/layout.hpp"

namespace zui {
namespace {

constexpr std::string_view signature = "zui-dock-layout";
/// Version 2 adds OS windows. A layout with none is written as version 1.
constexpr int newest_version = 2;
constexpr int max_depth = 100;
constexpr int max_number = 1'000'000;
constexpr std::string_view hex_digits = "0123456789abcdef";

std::string spell(float number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string spell(const WindowPlacement& placement) {
  std::string text = spell(placement.size.x) + ' ' + spell(placement.size.y);
  if (const std::optional<PixelVec>& at = placement.position) {
    text += " at " + std::to_string(at->x) + ' ' + std::to_string(at->y);
  }
  return placement.maximized ? text + " maximized" : text;
}

std::string quoted_name(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || c == '"' || c == '\\') {
      text += {'\\', hex_digits[byte / 16U], hex_digits[byte % 16U]};
    } else {
      text += c;
    }
  }
  return text + '"';
}

void write_node(std::string& text, const DockNode& node, std::size_t depth) {
  const auto line = [&](std::size_t indent, const std::string& words) {
    text.append(2 * indent, ' ').append(words) += '\n';
  };
  const std::string kind = node.flow == Flow::Row ? "row" : "column";
  line(depth, (node.children.empty() ? "tabs" : kind) +
                  (detail::is_fixed(node) ? " pixels " : " grow ") + spell(node.length.value));
  if (node.length.min > 0) line(depth + 1, "least " + spell(node.length.min));
  for (const DockNode& child : node.children) write_node(text, child, depth + 1);
  if (node.children.empty()) {
    for (const DockTab& tab : node.tabs) {
      line(depth + 1, (tab.open ? "open " : "closed ") + quoted_name(tab.name));
      if (tab.least != Vec2{}) {
        line(depth + 2, "least-size " + spell(tab.least.x) + ' ' + spell(tab.least.y));
      }
    }
    if (!node.active.empty()) line(depth + 1, "active " + quoted_name(node.active));
  }
  line(depth, "end");
}

class Parser : SettingsReader {
 public:
  explicit Parser(std::string_view text) : SettingsReader(text) {}

  Result<DockLayout> layout() {
    heading(signature, newest_version, "a dock layout");
    DockLayout read{.root = node(word(), 0)};
    std::string_view next = word();
    for (; next == "window"; next = word()) read.windows.push_back(window());
    if (next == "home") {
      names_.clear();
      read.home = node(word(), 0);
      next = word();
    }
    if (next != "end") expected("\"window\" or \"end\"");
    if (!word().empty()) refuse("there is text after the end");
    return status().map([&] { return std::move(read); });
  }

 private:
  float measure(int least) { return static_cast<float>(number(least, max_number)); }

  DockWindow window() {
    DockWindow read{.rect = {measure(-max_number), measure(-max_number), measure(0), measure(0)}};
    std::string_view next = word();
    if (next == "os-window") {
      read.number = static_cast<std::uint32_t>(number(0, max_number));
      read.placement = {.size = {measure(0), measure(0)}};
      next = word();
    }
    if (read.placement && next == "at") {
      read.placement->position =
          Vec2{measure(-max_number), measure(-max_number)}.as<std::int32_t>();
      next = word();
    }
    if (read.placement && next == "maximized") {
      read.placement->maximized = true;
      next = word();
    }
    read.group = node(next, 0);
    if (!read.group.children.empty()) refuse("a window holds only tabs");
    return read;
  }

  Size length() {
    const std::string_view unit = word();
    if (unit != "pixels" && unit != "grow") expected("\"pixels\" or \"grow\"");
    return {unit == "pixels" ? Size::Rule::Fixed : Size::Rule::Grow, measure(0)};
  }

  void add_tab(DockNode& group, std::string_view kind) {
    if (kind == "active") {
      group.active = text();
    } else if (kind == "open" || kind == "closed") {
      group.tabs.push_back({text(), kind == "open"});
      if (!names_.insert(group.tabs.back().name).second) refuse("that panel already has a place");
    } else if (kind == "least-size" && !group.tabs.empty()) {
      group.tabs.back().least = {measure(0), measure(0)};
    } else {
      expected("\"open\", \"closed\", \"active\" or \"end\"");
    }
  }

  DockNode node(std::string_view kind, int depth) {
    if (kind != "tabs" && kind != "row" && kind != "column") {
      expected("\"row\", \"column\" or \"tabs\"");
    }
    if (depth > max_depth) refuse("splits are nested more than 100 deep");
    DockNode read{.length = length(), .flow = kind == "column" ? Flow::Column : Flow::Row};
    for (std::string_view next = word(); next != "end" && status(); next = word()) {
      if (next == "least") {
        read.length.min = measure(0);
      } else if (kind == "tabs") {
        add_tab(read, next);
      } else {
        read.children.push_back(node(next, depth + 1));
      }
    }
    // A split of nothing is an empty group, which has no direction.
    if (read.children.empty()) read.flow = Flow::Row;
    return read;
  }

  std::unordered_set<std::string> names_;
};

}  // namespace

std::string to_string(const DockLayout& layout) {
  const bool has_home = layout.home != DockNode{};
  const bool has_os_window = std::ranges::any_of(
      layout.windows, [](const DockWindow& window) { return window.placement.has_value(); });
  std::string text = std::string(signature) + (has_home || has_os_window ? " 2\n" : " 1\n");
  write_node(text, layout.root, 0);
  for (const auto& [group, rect, placement, number] : layout.windows) {
    text += "window " + spell(rect.x) + ' ' + spell(rect.y) + ' ' + spell(rect.width) + ' ' +
            spell(rect.height) + '\n';
    if (placement) text += "  os-window " + std::to_string(number) + ' ' + spell(*placement) + '\n';
    write_node(text, group, 1);
  }
  if (has_home) write_node(text += "home\n", layout.home, 1);
  return text + "end\n";
}

Result<DockLayout> parse_dock_layout(std::string_view text) {
  if (text.size() > max_dock_text_bytes) return fail("it is longer than 256 KiB");
  return Parser(text).layout();
}

}  // namespace zui
