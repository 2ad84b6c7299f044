#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <unordered_set>

#include "dock/layout.hpp"

namespace zui {
namespace {

constexpr std::string_view signature = "zui-dock-layout";
constexpr int version = 1;
constexpr int max_depth = 100;
constexpr float max_number = 1e6F;
constexpr std::string_view hex_digits = "0123456789abcdef";

std::string spell(float number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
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
  for (const DockNode& child : node.children) write_node(text, child, depth + 1);
  if (node.children.empty()) {
    for (const DockTab& tab : node.tabs) {
      line(depth + 1, (tab.open ? "open " : "closed ") + quoted_name(tab.name));
    }
    if (!node.active.empty()) line(depth + 1, "active " + quoted_name(node.active));
  }
  line(depth, "end");
}

/// Reads words until the first fault, after which every word is empty.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Result<DockLayout> layout() {
    if (word() != signature) return fail("it is not a dock layout");
    const float written_as = number(1);
    if (written_as > version) return fail("it is from a newer version of the program");
    DockLayout read{.root = node(word(), 0)};
    std::string_view next = word();
    for (; next == "window"; next = word()) {
      const Rect rect{number(-max_number), number(-max_number), number(0), number(0)};
      read.windows.push_back({node(word(), 0), rect});
      if (!read.windows.back().group.children.empty()) refuse("a window holds only tabs");
    }
    if (next != "end") expected("\"window\" or \"end\"", next);
    if (!word().empty()) refuse("there is text after the end");
    if (fault_) return fail(*fault_);
    return read;
  }

 private:
  void refuse(const std::string& cause) {
    if (!fault_) fault_ = "line " + std::to_string(line_) + ": " + cause;
    rest_ = {};
  }

  void expected(const std::string& what, std::string_view found) {
    refuse(found.empty() ? "the text stops short" : "expected " + what);
  }

  std::string_view word() {
    constexpr std::string_view spaces = " \t\r\n";
    const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(spaces));
    for (std::size_t at = 0; at < gap.size(); ++at) {
      if (gap[at] == '\n' || (gap[at] == '\r' && !gap.substr(at).starts_with("\r\n"))) ++line_;
    }
    rest_.remove_prefix(gap.size());
    std::size_t end = rest_.find_first_of(spaces);
    if (rest_.starts_with('"')) end = std::min(rest_.find_first_of("\"\r\n", 1), rest_.size()) + 1;
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  float number(float least) {
    const std::string_view text = word();
    float value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= least &&
        value <= max_number) {
      return value;
    }
    expected("a number from " + std::to_string(std::lround(least)) + " to 1000000", text);
    return least;
  }

  std::string name() {
    const std::string_view text = word();
    if (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')) {
      expected("a name in quotes", text);
      return {};
    }
    std::string read;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
      unsigned byte = static_cast<unsigned char>(text[at]);
      if (text[at] == '\\') {
        const char* digits = &text[at + 1];
        if (at + 3 >= text.size() ||
            std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
          refuse("expected two hexadecimal digits after a backslash");
        }
        at += 2;
      }
      read += static_cast<char>(byte);
    }
    return read;
  }

  Size length() {
    const std::string_view unit = word();
    if (unit != "pixels" && unit != "grow") expected("\"pixels\" or \"grow\"", unit);
    return {unit == "pixels" ? Size::Rule::Fixed : Size::Rule::Grow, number(0)};
  }

  void add_tab(DockNode& group, std::string_view kind) {
    if (kind == "active") {
      group.active = name();
    } else if (kind == "open" || kind == "closed") {
      group.tabs.push_back({name(), kind == "open"});
      if (!names_.insert(group.tabs.back().name).second) refuse("that panel already has a place");
    } else {
      expected("\"open\", \"closed\", \"active\" or \"end\"", kind);
    }
  }

  DockNode node(std::string_view kind, int depth) {
    if (kind != "tabs" && kind != "row" && kind != "column") {
      expected("\"row\", \"column\" or \"tabs\"", kind);
    }
    if (depth > max_depth) refuse("splits are nested more than 100 deep");
    DockNode read{.length = length(), .flow = kind == "column" ? Flow::Column : Flow::Row};
    for (std::string_view next = word(); next != "end" && !fault_; next = word()) {
      if (kind == "tabs") {
        add_tab(read, next);
      } else {
        read.children.push_back(node(next, depth + 1));
      }
    }
    // A split of nothing is an empty group, which has no direction.
    if (read.children.empty()) read.flow = Flow::Row;
    return read;
  }

  std::string_view rest_;
  std::ptrdiff_t line_ = 1;
  std::optional<std::string> fault_;
  std::unordered_set<std::string> names_;
};

}  // namespace

std::string to_string(const DockLayout& layout) {
  std::string text = std::string(signature) + ' ' + std::to_string(version) + '\n';
  write_node(text, layout.root, 0);
  for (const auto& [group, rect] : layout.windows) {
    text += "window " + spell(rect.x) + ' ' + spell(rect.y) + ' ' + spell(rect.width) + ' ' +
            spell(rect.height) + '\n';
    write_node(text, group, 1);
  }
  return text + "end\n";
}

Result<DockLayout> parse_dock_layout(std::string_view text) {
  if (text.size() > max_dock_text_bytes) return fail("it is longer than 256 KiB");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return Parser(text).layout();
}

}  // namespace zui
