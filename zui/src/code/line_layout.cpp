#include "code/line_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <zui/fonts/detail/decode_utf8.hpp>

#include "code/line_store.hpp"
#include "editing/text_edit.hpp"

namespace zui::detail {
namespace {

/// Shaping a megabyte to reach its end would stall, so only this many bytes before the place that
/// is asked about are shaped. The rest are once they come into view.
constexpr std::size_t shaped_reach = 16384;

constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }

/// How much of `run` makes a segment. It is cut after a space if it can be.
std::size_t segment_size(std::string_view run, const CodeFont& font) {
  constexpr float most_bytes = 1024;
  const auto most = static_cast<std::size_t>(
      std::clamp(max_line_pixels / 2.0F / std::max(1.0F, font.font.pixels), 8.0F, most_bytes));
  const std::string_view head = run.substr(0, most);
  if (const std::size_t tab = head.find('\t'); tab != std::string_view::npos) return tab;
  if (head.size() == run.size()) return run.size();
  const std::size_t space = head.rfind(' ');
  const std::string_view nearby = run.substr(0, std::min(run.find('\t', most), 2 * most));
  return next_grapheme(nearby, space != std::string_view::npos && space > most / 2
                                   ? space
                                   : on_character(nearby, most - 1));
}

}  // namespace

void CodeLine::update(const CodeFont& font, std::string_view text, std::span<const CodeSpan> spans,
                      std::uint64_t version) {
  if (font != font_) {
    segments_.clear();
    advances_.clear();
  }
  font_ = font;
  const bool promised = version != 0 && version == version_;
  version_ = version;
  if (!promised && (text != text_ || !std::ranges::equal(spans, spans_))) {
    const auto differs = std::ranges::mismatch(spans, spans_);
    auto same = static_cast<std::size_t>(std::ranges::mismatch(text, text_).in1 - text.begin());
    if (differs.in1 != spans.end()) same = std::min(same, differs.in1->begin);
    if (differs.in2 != spans_.end()) same = std::min(same, differs.in2->begin);
    // What follows a segment may belong to its last grapheme.
    while (!segments_.empty() && segments_.back().range.end + 4 >= same) segments_.pop_back();
    if (text_.size() > LineStore::block_bytes && text.size() <= LineStore::block_bytes) {
      *this = {};
      font_ = font;
    }
    text_ = text;
    spans_.assign(spans.begin(), spans.end());
  }
  next_span_ = static_cast<std::size_t>(
      std::ranges::upper_bound(spans_, laid_out(), {}, &CodeSpan::end) - spans_.begin());
}

LineView CodeLine::view_of(std::string_view text) const {
  const BreakOptions options{.direction = TextDirection::LeftToRight, .single_line = true};
  return {*font_.engine, text,
          font_.engine->break_lines(text, std::array{FontRun{.font = font_.font}}, options)[0]};
}

// Not LineView::width(), which would draw the glyphs of text that may never be seen.
double CodeLine::shaped_width(std::string_view text) const {
  double width = 0;
  const LineView shaped = view_of(text);
  for (const TextPiece& piece : shaped.line().pieces) {
    const auto boxes = font_.engine->piece_boxes(text, piece);
    if (!boxes.empty()) width += std::max(boxes.front().right, boxes.back().right);
  }
  return width;
}

double CodeLine::summed_width(std::string_view text) {
  double width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const auto [known, is_new] = advances_.try_emplace(decode_utf8(text, at));
    if (is_new) known->second = shaped_width(TextRange{begin, at}.of(text));
    width += known->second;
  }
  return width;
}

void CodeLine::add_segment(bool distant) {
  Segment segment{.range = {laid_out(), text_.size()}, .left = right_edge()};
  while (next_span_ < spans_.size() && spans_[next_span_].end <= laid_out()) ++next_span_;
  if (next_span_ < spans_.size()) {
    const CodeSpan& span = spans_[next_span_];
    const bool within = span.begin <= segment.range.begin;
    segment.range.end = within ? span.end : span.begin;
    if (within) segment.color = span.color;
    if (within) segment.token = span.token;
  }
  const std::string_view run = segment.range.of(text_);
  const std::size_t size = run[0] == '\t' ? 1 : segment_size(run.substr(0, max_line_bytes), font_);
  segment.range.end = segment.range.begin + size;
  if (run[0] == '\t') {
    const double stop = font_.cell * static_cast<double>(font_.tab_size);
    segment.kind = Segment::Kind::Tab;
    segment.right = (std::floor((segment.left + font_.cell / 2) / stop) + 1) * stop;
  } else if (std::ranges::all_of(run.substr(0, size), is_printable)) {
    segment.right = segment.left + font_.cell * static_cast<double>(size);
  } else {
    const std::string_view text = run.substr(0, size);
    segment.kind = Segment::Kind::Shaped;
    segment.estimated = distant;
    segment.right = segment.left + (distant ? summed_width(text) : shaped_width(text));
  }
  segments_.push_back(segment);
}

const CodeLine::Segment& CodeLine::segment_at(std::size_t offset) {
  return segments({offset, offset + 1}).front();
}

bool CodeLine::make_exact(std::span<Segment> some) {
  if (std::ranges::none_of(some, &Segment::estimated)) return false;
  double shift = 0;
  for (Segment& segment : some) {
    segment.left += shift;
    if (std::exchange(segment.estimated, false)) {
      shift = segment.left + shaped_width(segment.range.of(text_)) - segment.right;
    }
    segment.right += shift;
  }
  for (Segment& later : std::span(some.data() + some.size(), segments_.data() + segments_.size())) {
    later.left += shift;
    later.right += shift;
  }
  return true;
}

std::span<const CodeLine::Segment> CodeLine::segments(TextRange range) {
  while (laid_out() < std::min(range.end, text_.size()))
    add_segment(laid_out() + shaped_reach < range.begin);
  const auto first = std::ranges::partition_point(
      segments_, [&](const Segment& segment) { return segment.range.end <= range.begin; });
  const auto end = std::partition_point(first, segments_.end(), [&](const Segment& segment) {
    return segment.range.begin < range.end;
  });
  make_exact({first, end});
  return {first, end};
}

double CodeLine::estimated_width() const {
  return right_edge() + font_.cell * static_cast<double>(text_.size() - laid_out());
}

TextRange CodeLine::bytes_between(double left, double right) {
  while (true) {
    while (right_edge() <= right && laid_out() < text_.size()) {
      add_segment(right_edge() + font_.cell * shaped_reach < left);
    }
    const auto first = std::ranges::upper_bound(segments_, left, {}, &Segment::right);
    const auto end = std::ranges::upper_bound(first, segments_.end(), right, {}, &Segment::left);
    if (first == end) return left > 0 ? TextRange{text_.size(), text_.size()} : TextRange{};
    if (!make_exact({first, end})) return {first->range.begin, end[-1].range.end};
  }
}

double CodeLine::x_of(TextPlace place) {
  if (text_.empty()) return 0;
  const std::size_t offset = std::min(place.offset, text_.size());
  const bool after = offset == text_.size() || (place.upstream && offset > 0);
  const Segment& segment = segment_at(after ? offset - 1 : offset);
  const std::size_t within = offset - segment.range.begin;
  switch (segment.kind) {
    case Segment::Kind::Ascii: return segment.left + font_.cell * static_cast<double>(within);
    case Segment::Kind::Tab: return within == 0 ? segment.left : segment.right;
    case Segment::Kind::Shaped: break;
  }
  return segment.left + view(segment).x_of({within, after});
}

TextPlace CodeLine::place_at(double x) {
  const TextRange found = bytes_between(x, x);
  if (found.begin == found.end) return {found.begin, found.begin > 0};
  const Segment& segment = segment_at(found.begin);
  if (segment.kind == Segment::Kind::Shaped) {
    const TextPlace place = view(segment).place_at(static_cast<float>(x - segment.left));
    return {segment.range.begin + place.offset, place.upstream};
  }
  const double cell =
      segment.kind == Segment::Kind::Tab ? segment.right - segment.left : font_.cell;
  const double cells = (x - segment.left) / cell;
  const double nearest = std::round(cells);
  return {segment.range.begin + static_cast<std::size_t>(nearest), nearest > cells};
}

void CodeLine::for_each_stretch(TextRange range, FunctionRef<void(double, double)> visit) {
  if (range.begin >= range.end) return;
  // Neighbours are joined, so that a selection is one rectangle and an underline one wave.
  std::optional<std::pair<double, double>> open;
  const auto add = [&](double left, double right) {
    if (open && std::abs(open->second - left) < 1) left = open->first;
    if (open && left != open->first) visit(open->first, open->second);
    open = {left, right};
  };
  for (const Segment& segment : segments(range)) {
    const TextRange own{std::max(range.begin, segment.range.begin) - segment.range.begin,
                        std::min(range.end, segment.range.end) - segment.range.begin};
    if (own.end - own.begin == segment.range.end - segment.range.begin) {
      add(segment.left, segment.right);
    } else if (segment.kind == Segment::Kind::Ascii) {
      add(segment.left + font_.cell * static_cast<double>(own.begin),
          segment.left + font_.cell * static_cast<double>(own.end));
    } else {
      view(segment).for_each_stretch(
          own, [&](float left, float right) { add(segment.left + left, segment.left + right); });
    }
  }
  if (open) visit(open->first, open->second);
}

}  // namespace zui::detail
