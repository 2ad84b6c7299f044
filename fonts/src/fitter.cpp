#include "fitter.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "utf8.hpp"

namespace zui::detail {
namespace {

constexpr std::uint64_t recent_frames = 4;
constexpr std::string_view ellipsis = "…";
/// Covers the rounding in a sum of graphemes' widths.
constexpr float tolerance = 1.0F / 64;

/// A shaper set to one font.
struct Ruler {
  Shaper& shaper;
  SizedFont font;

  float width(std::string_view text) const { return to_pixels(shaper.lay_out(text, font).width); }
  std::vector<GraphemeBox> boxes(std::string_view text) const {
    return shaper.lay_out(text, font).boxes;
  }
};

float width_of(const GraphemeBox& box) { return box.right - box.left; }

bool is_space(std::string_view text, const GraphemeBox& box) {
  const std::string_view grapheme = box.range.of(text);
  return grapheme == " " || grapheme == "\t" || grapheme == "\u3000";
}

/// Letters at a cut change their form and kerning, so the pieces may be wider than they were within
/// the whole. This has `cut` try with ever less room, until it returns a width that fits.
template <class Cut>
void cut_to_fit(float width, Cut cut) {
  float room = width + tolerance;
  float step = 0.5F;
  while (cut(room) > width && room > 0) {
    room -= step;
    step *= 2;
  }
}

/// Breaks as much of a paragraph into lines as the shaper takes at once.
class Wrapper {
 public:
  Wrapper(const Ruler& ruler, std::string_view text, float width)
      : ruler_(ruler), text_(text), width_(width), boxes_(ruler.boxes(text)) {
    line_breaks(text, breaks_);
  }

  /// Appends the lines, moved by `origin`, and returns how many bytes they account for. Unless the
  /// text is the paragraph's end, its last line is left for the next stretch to complete.
  std::size_t append_lines(std::size_t origin, bool ends_paragraph, std::vector<TextRange>& lines) {
    for (std::size_t first = 0; first < boxes_.size();) {
      Line line;
      cut_to_fit(width_, [&](float room) {
        line = fill(first, room);
        const bool doubtful = line.within_word || line.width > width_ - ruler_.font.pixels;
        return doubtful ? ruler_.width(line.bytes.of(text_)) : line.width;
      });
      if (line.next == boxes_.size()) {
        if (!ends_paragraph && first > 0) return line.bytes.begin;
        // Spaces that the author ended the paragraph with stay, as far as they fit.
        const std::string_view rest = text_.substr(line.bytes.begin);
        if (line.bytes.end < text_.size() && ruler_.width(rest) <= width_) {
          line.bytes.end = text_.size();
        }
      }
      lines.push_back({origin + line.bytes.begin, origin + line.bytes.end});
      first = line.next;
    }
    return text_.size();
  }

 private:
  struct Line {
    /// Without the spaces at its end.
    TextRange bytes{};
    double width = 0;
    /// The grapheme that starts the next line.
    std::size_t next = 0;
    bool within_word = false;
  };

  Line fill(std::size_t first, float room) const {
    const std::size_t begin = boxes_[first].range.begin;
    auto next_break = std::ranges::upper_bound(breaks_, begin);
    Line line{.bytes = {begin, begin}, .next = first};
    Line at_last_break = line;
    for (double used = 0; line.next < boxes_.size(); ++line.next) {
      const GraphemeBox& box = boxes_[line.next];
      while (*next_break < box.range.begin) ++next_break;
      if (*next_break == box.range.begin) at_last_break = line;
      used += width_of(box);
      if (is_space(text_, box)) continue;
      if (used > room && line.next > first) {
        line.within_word = true;
        return at_last_break.bytes.end > begin ? at_last_break : line;
      }
      line.bytes.end = box.range.end;
      line.width = used;
    }
    return line;
  }

  const Ruler& ruler_;
  std::string_view text_;
  float width_;
  std::vector<GraphemeBox> boxes_;
  std::vector<std::size_t> breaks_;
};

/// The first line end at or after `offset`. At the end of the text it is empty.
TextRange find_line_end(std::string_view text, std::size_t offset) {
  for (std::size_t at = offset; at < text.size(); ++at) {
    if (text[at] != '\n' && text[at] != '\r' && is_ascii(text[at])) continue;
    for (const std::string_view end : {"\r\n", "\n", "\r", "\u2028", "\u2029"}) {
      if (text.substr(at).starts_with(end)) return {at, at + end.size()};
    }
  }
  return {text.size(), text.size()};
}

std::vector<TextRange> wrap_text(const Ruler& ruler, std::string_view text, float width) {
  std::vector<TextRange> lines;
  for (std::size_t at = 0;;) {
    const TextRange line_end = find_line_end(text, at);
    if (at == line_end.begin) lines.push_back({at, at});
    while (at < line_end.begin) {
      const std::string_view rest = TextRange{at, line_end.begin}.of(text);
      const std::string_view stretch = utf8_prefix(rest, max_line_bytes);
      at += Wrapper(ruler, stretch, width).append_lines(at, stretch.size() == rest.size(), lines);
    }
    if (line_end.begin == text.size()) return lines;
    at = line_end.end;
  }
}

/// The bytes of as many of `boxes` as fit in `room`, less any spaces at the cut. Takes their width
/// from `room`.
template <class Boxes>
std::size_t take(std::string_view text, const Boxes& boxes, double& room) {
  std::size_t kept = 0;
  std::size_t bytes = 0;
  double left = room;
  for (const GraphemeBox& box : boxes) {
    left -= width_of(box);
    if (left < 0) break;
    bytes += box.range.end - box.range.begin;
    if (is_space(text, box)) continue;
    kept = bytes;
    room = left;
  }
  return kept;
}

std::string shorten_text(const Ruler& ruler, std::string_view text, float width, Ellipsis where) {
  // Both ends together must make one line.
  constexpr std::size_t most = (max_line_bytes - ellipsis.size()) / 2;
  const bool middle = where == Ellipsis::Middle;
  const std::string_view head =
      text.size() <= most ? text : text.substr(0, previous_grapheme(text, most));
  const std::string_view tail =
      text.size() <= most ? text : text.substr(next_grapheme(text, text.size() - most));
  const auto head_boxes = ruler.boxes(head);
  const auto tail_boxes = ruler.boxes(middle ? tail : "");
  const float ellipsis_width = ruler.width(ellipsis);

  std::string result;
  cut_to_fit(width, [&](float room) {
    const double half = (room - ellipsis_width) / 2;
    double left = middle ? half : 2 * half;
    const std::size_t front = take(head, head_boxes, left);
    left += half;
    const std::size_t back = take(tail, tail_boxes | std::views::reverse, left);
    result.assign(text.substr(0, front)).append(ellipsis);
    result.append(text.substr(std::max(front, text.size() - back)));
    return ruler.width(result);
  });
  return result;
}

}  // namespace

Fitter::Answer& Fitter::recall(std::string_view text, const Question& question) {
  const std::size_t hash =
      std::hash<std::string_view>{}(text) ^ std::bit_cast<std::uint32_t>(question.width);
  const auto [begin, end] = answers_.equal_range(hash);
  auto found = std::find_if(begin, end, [&](const auto& entry) {
    return entry.second.question == question && entry.second.text == text;
  });
  if (found == end) found = answers_.emplace(hash, Answer{question, std::string(text)});
  found->second.last_used = frame_;
  return found->second;
}

std::span<const TextRange> Fitter::wrap(std::string_view text, SizedFont font, float width) {
  Answer& answer = recall(text, {Job::Wrap, font, width});
  if (answer.lines.empty()) answer.lines = wrap_text({shaper_, font}, text, width);
  return answer.lines;
}

std::string_view Fitter::shorten(std::string_view text, SizedFont font, float width,
                                 Ellipsis where) {
  Answer& answer =
      recall(text, {where == Ellipsis::End ? Job::CutEnd : Job::CutMiddle, font, width});
  if (answer.shortened.empty())
    answer.shortened = shorten_text({shaper_, font}, text, width, where);
  return answer.shortened;
}

void Fitter::begin_frame() {
  ++frame_;
  std::erase_if(answers_,
                [&](const auto& entry) { return frame_ - entry.second.last_used > recent_frames; });
}

}  // namespace zui::detail
