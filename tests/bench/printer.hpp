#pragma once

#include <array>
#include <cstdio>
#include <string_view>

namespace zui::bench {

/// Formats a label for ZUI as ImGui::Text() does for itself, so that neither side gains by a faster
/// formatter. The text lasts until the next call.
class Printer {
 public:
  template <class... Values>
  std::string_view operator()(const char* format, Values... values) {
    const int size = std::snprintf(text_.data(), text_.size(), format, values...);
    return {text_.data(), static_cast<std::size_t>(size)};
  }

 private:
  std::array<char, 128> text_{};
};

}  // namespace zui::bench
