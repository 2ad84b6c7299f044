#include <algorithm>
#include <random>

#include <zui/ui/widgets/code_document.hpp>
#include <zui/ui/widgets/code_lexer.hpp>

#include "support/catch.hpp"

using namespace zui;

namespace {

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "\r\n") continue;
    if (text[at] == '\r' || text[at] == '\n') {
      lines.emplace_back();
    } else {
      lines.back() += text[at];
    }
  }
  return lines;
}

std::vector<std::size_t> marked_lines(const CodeDocument& document) {
  std::vector<std::size_t> lines;
  for (const CodeMark& mark : document.marks()) lines.push_back(mark.line);
  return lines;
}
using Lines = std::vector<std::size_t>;

/// The text with each span written as a letter for its token and its bytes in brackets.
std::string lexed(const Lexer& lexer, std::string_view text) {
  std::string result;
  LexerState state = 0;
  for (const std::string& line : split_lines(text)) {
    std::vector<CodeSpan> spans;
    state = lexer(line, state, spans);
    std::size_t done = 0;
    for (const CodeSpan& span : spans) {
      result += line.substr(done, span.begin - done) + "PKTNSCDY"[static_cast<int>(span.token)];
      result += '<' + line.substr(span.begin, span.end - span.begin) + '>';
      done = span.end;
    }
    result += line.substr(done) + '\n';
  }
  result.pop_back();
  return result;
}

}  // namespace

TEST_CASE("a document gives back exactly the bytes that it got") {
  using namespace std::string_literals;
  const std::string bytes =
      GENERATE(""s, "\n"s, "\r"s, "a\r\nb\nc\rd"s, "\xEF\xBB\xBF"s, "\xEF\xBB\xBF\tx\r\n"s,
               "\xFF\xC3(\0\x80"s, "\xEF\xBB"s, std::string(5000, 'x') + "\r\n",
               std::string(9000, '\n'), std::string(2047, 'x') + "\r\n" + std::string(5000, 'y'));
  CodeDocument document(bytes);
  CHECK(document.text() == bytes);
  CHECK(document.line_count() == split_lines(bytes).size());
  document.replace({{0, 1}, {1, 0}}, "typed");
  CHECK(document.modified());
  CHECK(document.undo());
  CHECK(document.text() == bytes);
  CHECK_FALSE(document.modified());
}

TEST_CASE("a byte order mark is in no line, and counts in offsets") {
  CodeDocument document(
      "\xEF\xBB\xBF"
      "ab\r\ncd");
  CHECK(document.line(0) == "ab");
  CHECK(document.offset_of({1, 1}) == 8);
  CHECK(document.place_at(8) == CodePlace{1, 1});
  CHECK(document.place_at(6) == CodePlace{0, 2});
  document.replace({{0, 0}, {9, 9}}, "x");
  CHECK(document.text() == "\xEF\xBB\xBFx");
  document.set_text("x");
  CHECK(document.text() == "x");
  document.undo();
  CHECK(document.text() == "\xEF\xBB\xBFx");
}

TEST_CASE("random edits agree with a plain string, and undo and redo retrace them") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  const auto noise = [&](std::size_t most) {
    std::string text(random() % most, 'x');
    const std::size_t spacing = std::size_t{2} << random() % 13;
    for (char& c : text) c = random() % spacing == 0 ? "\r\n"[random() % 2] : "abc "[random() % 4];
    return text;
  };
  std::vector<std::string> history{noise(30'000)};
  CodeDocument document(history.back());
  for (int step = 0; step < 150; ++step) {
    std::string text = history.back();
    const std::size_t start = random() % (text.size() + 1);
    const CodeRange range{document.place_at(start),
                          document.place_at(start + random() % (step % 5 == 0 ? 9000 : 4))};
    const std::string added = noise(step % 4 == 0 ? 9000 : 4);
    const std::size_t begin = document.offset_of(range.from);
    REQUIRE(start - begin <= 1);
    text.replace(begin, document.offset_of(range.to) - begin, added);
    document.replace(range, added);
    REQUIRE(document.text() == text);
    std::vector<std::string> lines(document.line_count());
    for (std::size_t line = 0; line < lines.size(); ++line) lines[line] = document.line(line);
    REQUIRE((lines == split_lines(text)));
    if (text != history.back()) history.push_back(text);
  }
  for (std::size_t at = history.size() - 1; at > 0; --at) {
    REQUIRE(document.undo());
    REQUIRE(document.text() == history[at - 1]);
  }
  CHECK_FALSE(document.can_undo());
  while (document.can_redo()) document.redo();
  CHECK(document.text() == history.back());
}

TEST_CASE("a CR and an LF that an edit brings together are one line end, wherever they lie") {
  std::string text;
  for (int line = 0; line < 3000; ++line) text += "\rx\n";
  CodeDocument document(text);
  for (std::size_t line = 1; line <= 3000; ++line) document.replace({{line, 0}, {line, 1}}, "");
  CHECK(document.line_count() == 3001);
  CHECK(document.text().size() == 6000);
}

TEST_CASE("modified() follows the save point through undo") {
  CodeDocument document("a");
  document.replace({{0, 1}, {0, 1}}, "b");
  document.mark_saved();
  CHECK_FALSE(document.modified());
  document.undo();
  CHECK(document.modified());
  document.replace({{0, 1}, {0, 1}}, "c");
  CHECK(document.modified());
  const CodeDocument moved = std::move(document);
  CHECK(moved.text() == "ac");
  CHECK(document.line_count() == 1);  // NOLINT(bugprone-use-after-move): it is left empty
}

TEST_CASE("a mark keeps to its line's text, goes with its line, and comes back on undo") {
  CodeDocument document("a\n  b\nc\n");
  CHECK(document.toggle_mark({1}));
  const auto after = [&](CodeRange range, std::string_view with) {
    document.replace(range, with);
    Lines lines = marked_lines(document);
    document.undo();
    CHECK(marked_lines(document) == Lines{1});
    return lines;
  };
  CHECK(after({{0, 0}, {0, 0}}, "x\ny\n") == Lines{3});
  CHECK(after({{1, 0}, {1, 0}}, "\n") == Lines{2});
  CHECK(after({{1, 2}, {1, 2}}, "\n") == Lines{2});
  CHECK(after({{1, 3}, {1, 3}}, "\n") == Lines{1});
  CHECK(after({{0, 1}, {1, 0}}, "") == Lines{0});
  CHECK(after({{0, 0}, {1, 0}}, "") == Lines{0});
  CHECK(after({{1, 0}, {1, 3}}, "z") == Lines{1});
  CHECK(after({{1, 0}, {2, 0}}, "").empty());
  CHECK(after({{0, 1}, {1, 3}}, "").empty());

  document.replace({{1, 0}, {2, 0}}, "");
  document.remove_marks("Breakpoint");
  document.undo();
  CHECK(document.marks().empty());
}

TEST_CASE("a formatted text keeps its marks, its problems and its caret") {
  const std::string before = "void f(){\nint a=1; \ngone();\ncall(a,wrong);\nold;\n}\n";
  CodeDocument document(before);
  for (const std::size_t line : {1U, 2U, 3U, 4U, 5U}) document.add_mark({line});
  document.set_problems(std::vector<CodeProblem>{{.from = {3, 7}}});
  document.go_to({1, 4});
  document.set_text("// New.\nvoid f()\n{\n  int a = 1;\r\n  call(a, wrong);\n  fresh;\n}\n\n");
  CHECK(marked_lines(document) == Lines{3, 4, 5, 6});
  CHECK(document.selection().to == CodePlace{3, 6});
  CHECK(document.problems().at(0).from == CodePlace{4, 10});
  CHECK(document.problems().at(0).to == CodePlace{4, 15});
  document.undo();
  CHECK(document.text() == before);
  CHECK(marked_lines(document) == Lines{1, 2, 3, 4, 5});
}

TEST_CASE("set_text() gives exactly the text, whatever the two have in common") {
  std::mt19937 random(7);
  const auto noise = [&](std::size_t most) {
    std::string text(random() % most, 'x');
    for (char& c : text) c = "\n\n\r \tab\xC3\xA9"[random() % 9];
    return text;
  };
  for (int round = 0; round < 500; ++round) {
    const std::string before = noise(60);
    std::string after = before;
    for (int edit = 0; edit <= round % 5; ++edit) {
      const std::size_t at = random() % (after.size() + 1);
      const std::size_t size = random() % 6;
      after.replace(at, size, noise(6));
    }
    CodeDocument document(before);
    if (round % 8 > 0) document.add_mark({0});
    document.set_text(after);
    REQUIRE(document.text() == after);
    document.undo();
    REQUIRE(document.text() == before);
  }
}

TEST_CASE("of many marks added in any order, the newest of each line and name stays") {
  CodeDocument document(std::string(100, '\n'));
  for (const Icon icon : {Icon::Close, Icon::Search, Icon::Play}) {
    for (std::size_t step = 0; step < 100; ++step) {
      for (const char* name : {"a", "b"}) document.add_mark({step * 37 % 100, name, icon});
    }
  }
  const std::vector<CodeMark> marks = document.marks();
  CHECK(marks.size() == 200);
  CHECK(std::ranges::count(marks, Icon::Play, &CodeMark::icon) == 200);
}

TEST_CASE("a line has one mark of each name") {
  CodeDocument document("a\nb");
  for (const std::size_t line : {0U, 1U, 1U, 7U}) document.add_mark({line});
  document.add_mark({1, "Bookmark"});
  CHECK(marked_lines(document) == Lines{0, 1, 1});
  document.replace({{0, 1}, {1, 0}}, "");
  CHECK(marked_lines(document) == Lines{0, 0});
  CHECK_FALSE(document.toggle_mark({0}));
  CHECK(document.marks().at(0).name == "Bookmark");
}

TEST_CASE("a problem keeps to its text, and undo brings back none that the program withdrew") {
  CodeDocument document("int wrong.x;\n");
  document.set_problems(std::vector<CodeProblem>{{.from = {0, 4}, .message = "unknown"}});
  const auto underlined = [&] {
    const auto problems = document.problems();
    return problems.empty() ? "none" : document.text({problems[0].from, problems[0].to});
  };
  CHECK(underlined() == "wrong");
  document.replace({{0, 9}, {0, 9}}, "!");
  document.replace({{0, 4}, {0, 4}}, "\n");
  CHECK(underlined() == "wrong");
  document.replace({{0, 2}, {1, 2}}, "");
  CHECK(underlined() == "ong");
  document.undo();
  CHECK(underlined() == "wrong");
  document.replace({{1, 0}, {1, 5}}, "right");
  CHECK(underlined() == "none");
  document.undo();
  CHECK(underlined() == "wrong");
  document.redo();
  document.set_problems({});
  document.undo();
  CHECK(underlined() == "none");
}

TEST_CASE("the C lexer") {
  CHECK(lexed(lex_c, "if (x1) return 0x1Fe+1'000 - .5e-3f;") ==
        "K<if> (x1) K<return> N<0x1Fe>+N<1'000> - N<.5e-3f>;");
  CHECK(lexed(lex_c, "vec3 vec, int2x3 x4;") == "T<vec3> vec, T<int2x3> x4;");
  CHECK(lexed(lex_c, "a /*/ b\n\nc */ d // e \\\nf\ng") ==
        "a C</*/ b>\n\nC<c */> d C<// e \\>\nC<f>\ng");
  CHECK(lexed(lex_c, R"("a\"//" '"' u8"b" "open)"
                     "\nx") == R"(S<"a\"//"> S<'"'> S<u8"b"> S<"open>)"
                               "\nx");
  CHECK(lexed(lex_c, "\"a\\\nb\" c") == "S<\"a\\>\nS<b\"> c");
  CHECK(lexed(lex_c, "R\"x(a\n)\" )x\" b") == "S<R\"x(a>\nS<)\" )x\"> b");
  CHECK(lexed(lex_c, " # include <a/*b>\n#if 1") == " D<# include> S<<a/*b>>\nD<#if> N<1>");
}

TEST_CASE("the JSON lexer") {
  CHECK(lexed(lex_json, R"({"a:" : "b", "c":[-1.5e+3, null, nul]} /*)"
                        "\n*/ 1") ==
        R"({Y<"a:"> : S<"b">, Y<"c">:[N<-1.5e+3>, K<null>, nul]} C</*>)"
        "\nC<*/> N<1>");
}

TEST_CASE("the lexers give ordered spans within any line") {
  std::mt19937 random(5);
  const std::string_view alphabet = "R\"'\\/*#(): x0.e+\xC3\xFF<u8";
  for (const Lexer& lexer : {Lexer(lex_c), Lexer(lex_json)}) {
    LexerState state = 0;
    bool ordered = true;
    for (int round = 0; round < 20'000; ++round) {
      std::string line(random() % 12, ' ');
      for (char& c : line) c = alphabet[random() % alphabet.size()];
      std::vector<CodeSpan> spans;
      state = lexer(line, round % 8 == 0 ? 0 : state, spans);
      std::size_t done = 0;
      for (const CodeSpan& span : spans) {
        ordered = ordered && done <= span.begin && span.begin < span.end && span.end <= line.size();
        done = span.end;
      }
    }
    CHECK(ordered);
  }
}
