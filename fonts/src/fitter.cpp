#include "fitter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "digits.hpp"
#include "utf8.hpp"

namespace zui::detail {
namespace {

constexpr std::uint64_t recent_frames = 4;
constexpr std::string_view ellipsis = "…";
/// Covers the rounding in a sum of graphemes' widths.
constexpr float tolerance = 1.0F / 64;

/// Measures text in one font.
struct Ruler {
  Shaper& shaper;
  SizedFont font;

  float width(std::string_view text) const { return to_pixels(shaper.lay_out(text, font).width); }
  std::vector<GraphemeBox> boxes(std::string_view text) const {
    return shaper.lay_out(text, font).boxes;
  }
};

/// Measures parts of `whole`, each given as a view into it, in their own fonts.
struct RunRuler {
  Shaper& shaper;
  std::string_view whole;
  std::span<const FontRun> fonts;

  template <class Visit>
  void lay_out(std::string_view part, Visit visit) const {
    const auto origin = static_cast<std::size_t>(part.data() - whole.data());
    for_each_font(whole, fonts, {origin, origin + part.size()}, [&](const TextPiece& piece) {
      const ShapingContext around{TextDirection::Auto, piece.joins_before, piece.joins_after};
      visit(shaper.lay_out(piece.range.of(whole), piece.font, around), piece.range.begin - origin);
    });
  }
  float width(std::string_view part) const {
    float sum = 0;
    lay_out(part, [&](const Layout& layout, std::size_t) { sum += to_pixels(layout.width); });
    return sum;
  }
  /// Only their ranges and widths have meaning.
  std::vector<GraphemeBox> boxes(std::string_view part) const {
    std::vector<GraphemeBox> all;
    lay_out(part, [&](const Layout& layout, std::size_t start) {
      for (GraphemeBox box : layout.boxes) {
        box.range = {start + box.range.begin, start + box.range.end};
        all.push_back(box);
      }
    });
    return all;
  }
  float em_at(std::string_view part) const {
    return clamped(fonts[run_at(fonts, static_cast<std::size_t>(part.data() - whole.data()))].font)
        .pixels;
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
  Wrapper(const RunRuler& ruler, std::string_view text, float width)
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
        const std::string_view bytes = line.bytes.of(text_);
        const bool doubtful = line.within_word || line.width > width_ - ruler_.em_at(bytes);
        return doubtful ? ruler_.width(bytes) : line.width;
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

  const RunRuler& ruler_;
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

/// Calls `visit(paragraph, lines)` for each paragraph, with its lines' offsets counted from it.
template <class Visit>
void wrap_paragraphs(const RunRuler& ruler, float width, Visit visit) {
  const std::string_view text = ruler.whole;
  std::vector<TextRange> lines;
  for (std::size_t begin = 0;;) {
    const TextRange line_end = find_line_end(text, begin);
    const TextRange paragraph{begin, line_end.begin};
    lines.assign(begin == paragraph.end ? 1 : 0, {});
    for (std::size_t at = begin; at < paragraph.end;) {
      const std::string_view rest = TextRange{at, paragraph.end}.of(text);
      const std::string_view stretch = utf8_prefix(rest, max_line_bytes);
      const bool last = stretch.size() == rest.size();
      at += Wrapper(ruler, stretch, width).append_lines(at - begin, last, lines);
    }
    visit(paragraph, lines);
    if (paragraph.end == text.size()) return;
    begin = line_end.end;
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

void replace_with_ellipsis(std::string_view text, TextRange cut, std::string& result) {
  result.assign(text.substr(0, cut.begin)).append(ellipsis).append(text.substr(cut.end));
}

TextRange find_cut(const Ruler& ruler, std::string_view text, float width, Ellipsis where) {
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

  TextRange cut;
  std::string result;
  cut_to_fit(width, [&](float room) {
    const double half = (room - ellipsis_width) / 2;
    double left = middle ? half : 2 * half;
    const std::size_t front = take(head, head_boxes, left);
    left += half;
    const std::size_t back = take(tail, tail_boxes | std::views::reverse, left);
    cut = {front, std::max(front, text.size() - back)};
    replace_with_ellipsis(text, cut, result);
    return ruler.width(result);
  });
  return cut;
}

}  // namespace

Fitter::Answer& Fitter::recall(std::string_view text, std::span<const FontRun> fonts,
                               const Question& question) {
  const auto is_even = [&](const FontRun& run) { return shaper_.has_even_digits(run.font); };
  std::array<char, max_pattern_bytes> pattern;
  if (text.size() <= pattern.size() && zero_digits(text, pattern.data()) &&
      std::ranges::all_of(fonts, is_even)) {
    text = {pattern.data(), text.size()};
  }
  const std::size_t hash =
      std::hash<std::string_view>{}(text) ^ std::bit_cast<std::uint32_t>(question.options.width);
  const auto [begin, end] = answers_.equal_range(hash);
  auto found = std::find_if(begin, end, [&](const auto& entry) {
    return entry.second.question == question && entry.second.text == text &&
           std::ranges::equal(entry.second.fonts, fonts);
  });
  if (found == end) {
    found =
        answers_.emplace(hash, Answer{question, std::string(text), {fonts.begin(), fonts.end()}});
  }
  found->second.last_used = frame_;
  return found->second;
}

std::span<const TextRange> Fitter::wrap(std::string_view text, SizedFont font, float width) {
  const std::array fonts{FontRun{.font = font}};
  Answer& answer = recall(text, fonts, {Job::Wrap, {width}});
  if (!answer.lines.empty()) return answer.lines;
  wrap_paragraphs({shaper_, text, fonts}, width, [&](TextRange paragraph, const auto& lines) {
    for (const TextRange line : lines) {
      answer.lines.push_back({paragraph.begin + line.begin, paragraph.begin + line.end});
    }
  });
  return answer.lines;
}

std::span<const WrappedLine> Fitter::break_lines(std::string_view text,
                                                 std::span<const FontRun> fonts,
                                                 const BreakOptions& options) {
  PiecedLines& pieced = recall(text, fonts, {Job::Break, options}).pieced;
  if (!pieced.lines().empty()) return pieced.lines();
  const auto add = [&](TextRange paragraph, std::span<const TextRange> lines) {
    pieced.add(shaper_, text, fonts, paragraph, options.direction, lines);
  };
  if (options.single_line) {
    const TextRange all{0, utf8_prefix(text, max_line_bytes).size()};
    add(all, {&all, 1});
  } else {
    wrap_paragraphs({shaper_, text, fonts}, options.width, add);
  }
  pieced.finish();
  return pieced.lines();
}

std::string_view Fitter::shorten(std::string_view text, SizedFont font, float width,
                                 Ellipsis where) {
  Answer& answer = recall(text, std::array{FontRun{.font = font}},
                          {where == Ellipsis::End ? Job::CutEnd : Job::CutMiddle, {width}});
  if (!answer.cut) answer.cut = find_cut({shaper_, font}, text, width, where);
  replace_with_ellipsis(text, *answer.cut, shortened_);
  return shortened_;
}

void Fitter::begin_frame() {
  ++frame_;
  std::erase_if(answers_,
                [&](const auto& entry) { return frame_ - entry.second.last_used > recent_frames; });
}

}  // namespace zui::detail
