#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {

/// Some whole lines of a text, and their offset in it.
struct TextPart {
  std::size_t begin = 0;
  std::string_view text{};
};

/// A text that is too long to keep in one piece.
class SplitText {
 public:
  virtual ~SplitText() = default;
  virtual std::size_t size() const = 0;
  /// The part that holds the byte at `offset`, or else the last part.
  virtual TextPart part_at(std::size_t offset) const = 0;
};

/// Refers to a text of either kind, for reading.
class TextView {
 public:
  template <std::convertible_to<std::string_view> Text>
  TextView(const Text& whole) : whole_(whole) {}
  TextView(const SplitText& split) : split_(&split) {}

  std::size_t size() const { return split_ != nullptr ? split_->size() : whole_.size(); }
  TextPart part_at(std::size_t offset) const {
    return split_ != nullptr ? split_->part_at(offset) : TextPart{0, whole_};
  }

  /// Calls `visit` with each stretch of `range`, which must lie within the text.
  template <class Visit>
  void read(TextRange range, Visit visit) const {
    while (range.begin < range.end) {
      const TextPart part = part_at(range.begin);
      const auto bytes = part.text.substr(range.begin - part.begin, range.end - range.begin);
      visit(bytes);
      range.begin += bytes.size();
    }
  }
  std::string copy(TextRange range) const {
    std::string text;
    text.reserve(range.end - range.begin);
    read(range, [&](std::string_view bytes) { text += bytes; });
    return text;
  }

 private:
  std::string_view whole_;
  const SplitText* split_ = nullptr;
};

}  // namespace zui::detail
