#pragma once

// A field's number stays a number until something paints or reads it.

#include <cstdint>
#include <string>
#include <string_view>

#include <zui/base/function_ref.hpp>

#include "tree/tree.hpp"

namespace zui::detail {

/// Takes one of the texts for a number, and returns whether it will do.
using NumberTaker = FunctionRef<bool(std::string_view)>;

/// In the arena, its unit follows it within the same span.
struct StoredNumber {
  /// Offers the whole text, and then ever shorter ones, until `take` returns true.
  using Offer = void (*)(const StoredNumber& number, std::string_view unit, NumberTaker take);

  double nearest = 0;
  double rest = 0;
  /// For `offer`.
  std::uint64_t format = 0;
  Offer offer = nullptr;
};

inline void offer_texts(const Arena& bytes, Span stored, NumberTaker take) {
  const auto number = bytes.read<StoredNumber>(stored.offset);
  number.offer(number, bytes.view(stored).substr(sizeof(StoredNumber)), take);
}

/// In logical pixels.
inline bool number_fits(float width, float room) { return width <= room + 0.1F; }

/// The width in logical pixels that the node's number is shortened to, unless it is zero or less.
inline float room_for_number(const Node& node) {
  return node.rect.width - (node.padding.left + node.padding.right);
}

/// The node's whole text, and its value. A number is written into `buffer`.
std::string_view text_of(const Tree& tree, const Node& node, std::string& buffer);
std::string_view value_of(const Tree& tree, const Node& node, std::string& buffer);

}  // namespace zui::detail
