// Boundaries and directions, against Unicode's own test data.

#include <cstdlib>
#include <fstream>
#include <random>

#include <unicode/uchar.h>
#include <unicode/uclean.h>
#include <unicode/utf8.h>

#include "support.hpp"
#include "support/catch.hpp"
#include "utf8.hpp"

using namespace zui;
using namespace zui::test;

namespace {

using Offsets = std::vector<std::size_t>;
using Step = std::size_t (*)(std::string_view, std::size_t);

void append(std::string& text, unsigned long code) {
  std::array<std::uint8_t, 4> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, static_cast<std::uint32_t>(code));
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

/// A line of a break test: "÷ 0020 × 0308 ÷".
struct BreakCase {
  std::string source;
  std::string text{};
  Offsets ends{};
};

std::vector<BreakCase> read_break_cases(const std::string& path) {
  std::vector<BreakCase> cases;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("÷")) continue;
    BreakCase next{line.substr(0, line.find('#'))};
    // Surrogates have no form in UTF-8.
    if (contains(next.source, " D800 ")) continue;
    for (char* at = next.source.data() + 2; at[1] != '\0'; at += 3) {
      append(next.text, std::strtoul(at, &at, 16));
      if (std::string_view(at).starts_with(" ÷")) next.ends.push_back(next.text.size());
    }
    cases.push_back(next);
  }
  return cases;
}

/// Whether stepping from every byte, either way, finds exactly the nearest of `ends`.
bool steps_agree(std::string_view text, Offsets ends, Step next, Step previous) {
  ends.insert(ends.begin(), 0);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto after = std::ranges::upper_bound(ends, at);
    if (next(text, at) != after[0] || previous(text, at + 1) != after[-1]) return false;
  }
  return true;
}

Offsets word_ends(std::string_view text) {
  Offsets ends;
  for (std::size_t at = 0; at < text.size(); ends.push_back(at)) at = next_word_boundary(text, at);
  return ends;
}

/// A line of BidiCharacterTest.txt: characters; direction; paragraph level; levels; visual order.
bool passes_bidi_case(std::string& line) {
  std::string text;
  Offsets starts;
  char* at = line.data();
  while (*at != ';') {
    starts.push_back(text.size());
    append(text, std::strtoul(at, &at, 16));
  }
  const std::array directions = {TextDirection::LeftToRight, TextDirection::RightToLeft,
                                 TextDirection::Auto};
  std::vector<BidiRun> runs;
  visual_runs(text, directions.at(std::size_t(at[1] - '0')), runs);

  // An x marks a formatting character, which has no level and no place.
  std::vector<long> levels;
  for (at += 4; levels.size() < starts.size();) {
    ++at;
    levels.push_back(*at == 'x' ? (++at, -1) : std::strtol(at, &at, 10));
  }
  for (const BidiRun& run : runs) {
    for (std::size_t step = 0; step < starts.size(); ++step) {
      const std::size_t i = run.right_to_left ? starts.size() - 1 - step : step;
      if (starts[i] < run.range.begin || starts[i] >= run.range.end || levels[i] < 0) continue;
      if (*at == '\0' || std::strtoul(at + 1, &at, 10) != i) return false;
      if ((levels[i] % 2 == 1) != run.right_to_left) return false;
    }
  }
  return *at == '\0' || std::string_view(at) == ";";
}

int& icu_allocations() {
  thread_local int count = 0;
  return count;
}

// NOLINTBEGIN(cppcoreguidelines-owning-memory): these are ICU's allocator
void count_icu_allocations() {
  UErrorCode status = U_ZERO_ERROR;
  u_setMemoryFunctions(
      nullptr,
      [](const void*, std::size_t size) {
        ++icu_allocations();
        return std::malloc(size);
      },
      [](const void*, void* memory, std::size_t size) { return std::realloc(memory, size); },
      [](const void*, void* memory) { std::free(memory); }, &status);
  REQUIRE(status == U_ZERO_ERROR);
}
// NOLINTEND(cppcoreguidelines-owning-memory)

}  // namespace

TEST_CASE("graphemes and caret stops pass GraphemeBreakTest.txt") {
  const auto path = system_file("GraphemeBreakTest.txt");
  if (!path) return;
  const auto cases = read_break_cases(*path);
  REQUIRE(cases.size() > 500);
  TextEngine engine;
  std::vector<CaretStop> stops;
  for (const BreakCase& test : cases) {
    CAPTURE(test.source);
    engine.caret_stops(test.text, {}, stops);
    CHECK(std::ranges::equal(std::span(stops).subspan(1), test.ends, {}, &CaretStop::offset));
    CHECK(steps_agree(test.text, test.ends, next_grapheme, previous_grapheme));
  }
}

TEST_CASE("words pass WordBreakTest.txt, but for the colon, which always parts them") {
  const auto path = system_file("WordBreakTest.txt");
  if (!path) return;
  const auto cases = read_break_cases(*path);
  REQUIRE(cases.size() > 1500);
  for (const BreakCase& test : cases) {
    if (contains(test.source, "× 003A")) continue;
    CAPTURE(test.source);
    CHECK(steps_agree(test.text, test.ends, next_word_boundary, previous_word_boundary));
  }
  CHECK(word_ends("a:b") == Offsets{1, 2, 3});
}

TEST_CASE("visual order and direction pass BidiCharacterTest.txt") {
  const auto path = system_file("BidiCharacterTest.txt");
  if (!path) return;
  std::ifstream file(*path);
  int cases = 0;
  int departures = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    ++cases;
    if (passes_bidi_case(line)) continue;
    // Where ICU departs from the standard; docs/text.md lists these.
    ++departures;
    const bool overridden = contains(line, "202D") || contains(line, "202E");
    const bool deeply_nested = contains(line, repeated("0028 ", 64));
    CAPTURE(line);
    CHECK((overridden || deeply_nested));
  }
  CHECK(cases > 90000);
  CHECK(departures <= 21);
}

TEST_CASE("words keep their apostrophes, decimal points and underscores") {
  CHECK(word_ends("can't  3.14, my_x") == Offsets{5, 7, 11, 12, 13, 17});
  CHECK(next_word_boundary("ab", 7) == 2);
  CHECK(previous_word_boundary("ab cd", 99) == 3);
  CHECK(previous_grapheme("", 0) == 0);
}

TEST_CASE("Thai breaks between its words, and Korean syllables stay whole") {
  Offsets offsets;
  line_breaks("ฉันกินข้าว", offsets);
  CHECK(offsets == Offsets{9, 18, 30});
  grapheme_ends("\u1112\u1161\u11AB글", offsets);
  CHECK(offsets == Offsets{9, 12});
}

TEST_CASE("stepping through bad UTF-8 finds the same graphemes from any byte") {
  const std::array<std::string_view, 9> parts = {"a",    "\r",   "\n",       "\x80",  "\xC3",
                                                 "\xF0", "\x9F", "\xE2\x82", "\u0301"};
  std::mt19937 random(4);
  Offsets ends;
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (int i = 0; i < 8; ++i) text += parts[random() % parts.size()];
    CAPTURE(text);
    grapheme_ends(text, ends);
    REQUIRE(steps_agree(text, ends, next_grapheme, previous_grapheme));
  }
}

TEST_CASE("ASCII never opens an ICU object") {
  count_icu_allocations();
  const auto allocations_for = [](std::string_view text) {
    const int before = icu_allocations();
    TextEngine engine;
    engine.shape_within(text, {}, 50, Ellipsis::Middle);
    engine.wrap(text, {}, 50);
    word_ends(text);
    previous_grapheme(text, text.size());
    return icu_allocations() - before;
  };
  CHECK(allocations_for("Plain text,\twith 1.5 lines\r\nand \x01 a well-known end") == 0);
  CHECK(allocations_for("Cafe\u0301") > 0);
}

TEST_CASE("the characters that bypass ICU have none of the properties that it is asked about") {
  for (UChar32 code = ' '; code <= 0x10FFFF; ++code) {
    if (!detail::is_plain(static_cast<char32_t>(code))) continue;
    const int joins = u_getIntPropertyValue(code, UCHAR_GRAPHEME_CLUSTER_BREAK);
    const UCharDirection direction = u_charDirection(code);
    const bool alone =
        joins == U_GCB_OTHER || joins == U_GCB_CONTROL || joins == U_GCB_LV || joins == U_GCB_LVT;
    const bool rightwards = direction != U_RIGHT_TO_LEFT && direction != U_RIGHT_TO_LEFT_ARABIC &&
                            direction != U_ARABIC_NUMBER;
    const bool visible = u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0;
    if (!alone || !rightwards || !visible ||
        u_hasBinaryProperty(code, UCHAR_EMOJI_PRESENTATION) != 0) {
      FAIL("code point " << code);
    }
  }
  CHECK(detail::is_plain(U'ж'));
}

TEST_CASE("folding for a search lowers A to Z and no other ASCII, at any offset") {
  std::string text;
  std::string expected;
  for (int code = 0; code < 128; ++code) {
    text += static_cast<char>(code);
    expected += static_cast<char>(u_tolower(code));
  }
  std::string folded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    fold_for_search(text.substr(0, at) + "É" + text.substr(at), folded);
    CHECK(folded == expected.substr(0, at) + 'e' + expected.substr(at));
  }
}
