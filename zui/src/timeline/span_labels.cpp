#include "span_labels.hpp"

#include <algorithm>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

constexpr std::uint32_t cache_bits = 14;
/// Rooms this close share an answer, since a span's width changes by a pixel as it moves.
constexpr std::int32_t room_step = 4;

}  // namespace

void SpanLabels::use(TextEngine& engine, SizedFont font) {
  if (font != font_) invalidate();
  engine_ = &engine;
  font_ = font;
}

std::string_view SpanLabels::with_ellipsis(std::string_view start) {
  return shortened_.assign(start).append("…");
}

std::size_t SpanLabels::longest_fit(std::string_view text, float room) {
  // No readable text has more than a byte to the pixel, so the rest need not be measured.
  const std::string_view start = text.substr(0, static_cast<std::size_t>(room) + 16);
  const float width = engine_->measure(start, font_).width;
  if (width <= room && start.size() == text.size()) return text.size();
  const auto fits = [&](std::size_t length) {
    return engine_->measure(with_ellipsis(text.substr(0, length)), font_).width <= room;
  };
  // The letters' average width gives a guess that is a few off at most.
  const float part = std::clamp((room - font_.pixels) / std::max(width, 1.0F), 0.0F, 1.0F);
  const auto guess = static_cast<std::size_t>(part * static_cast<float>(start.size()));
  std::size_t length = previous_grapheme(start, std::min(guess + 1, start.size()));
  if (fits(length)) {
    for (std::size_t next = 0;
         (next = next_grapheme(start, length)) < start.size() && fits(next);) {
      length = next;
    }
  } else {
    while (length > 0 && !fits(length = previous_grapheme(start, length))) {
    }
  }
  while (length > 0 && text[length - 1] == ' ') --length;
  return length;
}

std::string_view SpanLabels::fit(const SpanStore& store, std::uint32_t name, std::int32_t room) {
  if (cuts_.empty()) cuts_.resize(std::size_t{1} << cache_bits);
  room -= room % room_step;
  const std::string_view text = store.names.at(name);
  Cut& cut = cuts_[(name * 0x9E3779B1U + static_cast<std::uint32_t>(room) * 0x85EBCA6BU) >>
                   (32 - cache_bits)];
  if (cut.name != name || cut.room != room) {
    cut = {name, room, static_cast<std::uint32_t>(longest_fit(text, static_cast<float>(room)))};
  }
  if (cut.length == text.size() || cut.length == 0) return text.substr(0, cut.length);
  return with_ellipsis(text.substr(0, cut.length));
}

}  // namespace zui::detail
