
#include "code/rig.hpp"
#include "support/allocations.hpp"

using namespace zui;
using test::CodeRig;

namespace {

Color color_of(CodeToken token) { return code_color(Theme(), token); }

/// The columns and rows of the outlines round brackets.
std::vector<std::pair<long, long>> outlined(CodeRig& rig) {
  std::vector<std::pair<long, long>> cells;
  for (const Quad& quad : rig.ui.draw_list("Code").quads) {
    if (quad.color != Theme().muted_text || quad.height != CodeRig::row_height) continue;
    cells.emplace_back(std::lround((quad.x - rig.at(0, 0).x) / rig.cell()), (quad.y - 4) / 18);
  }
  return cells;
}

}  // namespace

TEST_CASE("a comment that opens at the top colours the end of a large text, until it is undone") {
  CodeRig rig(test::numbered_code(400'000) + "return");
  rig.select({0, 0});
  rig.ui.type("/*");
  CHECK(rig.drawn("v9").value().color == color_of(CodeToken::Comment));
  rig.ui.key("ctrl+end");
  CHECK(rig.drawn("return").value().color == color_of(CodeToken::Comment));
  rig.keys({"ctrl+z", "ctrl+end"});
  CHECK(rig.drawn("return").value().color == color_of(CodeToken::Keyword));
}

TEST_CASE("a keystroke lexes no more of a long text than of a short one") {
  const auto lines_lexed = [](int count, std::string_view script) {
    std::size_t calls = 0;
    const auto counting = [&](std::string_view line, LexerState state, auto& spans) {
      ++calls;
      return lex_c(line, state, spans);
    };
    CodeRig rig(test::numbered_code(count), {.lexer = counting});
    rig.select({2, 0});
    calls = 0;
    rig.ui.play(script);
    return calls;
  };
  const char* script = GENERATE("type x", "key enter", "type /*", "type {", "key tab\ntype }");
  CHECK(lines_lexed(200'000, script) == lines_lexed(1000, script));
}

TEST_CASE("another lexer, or another version of one, starts afresh") {
  CodeRig rig("/*\n" + test::numbered_code(3000));
  rig.select({3000, 0});
  bool comments = false;
  const auto own = [&](std::string_view line, LexerState state, std::vector<CodeSpan>& spans) {
    // Out of order, overlapping and out of range, which must do no harm.
    if (state != 0) spans = {{3, 99, {}, rgb(0x00FF00)}, {0, 5, {}, rgb(0xFF0000)}, {70, 2}};
    return comments && line == "/*" ? 1 : state;
  };
  rig.options.lexer = own;
  rig.ui.settle();
  CHECK(rig.drawn("v3000").value().color == Theme().text);
  comments = true;
  rig.options.lexer = {own, 1};
  rig.ui.settle();
  CHECK(rig.drawn("v3000").value().color == rgb(0xFF0000));
}

TEST_CASE("brackets are matched outside strings and comments, however far apart") {
  CodeRig rig("f(\")\", (a)\n/* ) */) {\n" + test::numbered_code(5000) + "}");
  rig.select({0, 1});
  CHECK(outlined(rig) == std::vector<std::pair<long, long>>{{1, 0}, {7, 1}});
  rig.select({0, 3});
  CHECK(outlined(rig).empty());
  rig.select({1, 10});
  rig.ui.key("ctrl+]");
  CHECK(rig.caret() == CodePlace{5002, 0});
  rig.ui.key("ctrl+]");
  CHECK(rig.caret() == CodePlace{1, 9});
}

TEST_CASE("the pointer selects characters, words and lines, with tabs at their stops") {
  CodeRig rig("ab\tc.de_f g\nsecond\r\nthird");
  rig.ui.click(rig.at(5.2, 0));
  CHECK(rig.caret() == CodePlace{0, 4});
  CHECK(rig.ui.output().caret.value().x == Approx(rig.at(5, 0).x).margin(0.5));
  rig.ui.double_click(rig.at(7.7, 0));
  CHECK(rig.selected() == "de_f");
  rig.ui.press();
  rig.ui.move(rig.at(2, 1));
  rig.ui.release();
  CHECK(rig.selected() == "ab\tc.de_f g\nsecond\r\n");
  rig.ui.click(rig.at(-2, 1));
  CHECK(rig.selected() == "second\r\n");
  rig.ui.click(rig.at(1, 7));
  CHECK(rig.caret() == CodePlace{2, 5});
}

TEST_CASE("a selection is the primary one, and the menu cuts and pastes") {
  CodeRig rig("one two");
  rig.ui.drag(rig.at(0, 0), rig.at(3, 0));
  CHECK(rig.ui.clipboard().primary_text() == "one");
  rig.ui.click(rig.at(30, 0), PointerButton::Middle);
  CHECK(rig.text() == "one twoone");
  rig.ui.play("key shift+home\nkey menu\nclick Cut\nkey menu\nclick Paste\nkey ctrl+v");
  CHECK(rig.text() == "one twooneone twoone");
  CHECK(rig.phases.take() == "b~~~~");
}

TEST_CASE("right-to-left text is reordered within its token, and never across tokens") {
  CodeRig rig("f(\"אב\", \"גד\")");
  CHECK(rig.drawn("אב").value().ink.x < rig.drawn("גד").value().ink.x);
  rig.select({0, 5});
  const float between = rig.ui.output().caret.value().x;
  rig.ui.click(Vec2d{between + 3, 12});
  CHECK(rig.caret().column <= 5);
  rig.ui.click(Vec2d{between - 6, 12});
  CHECK(rig.caret().column == 7);
}

TEST_CASE("a composition shows in place of the selection, and changes nothing until it ends") {
  CodeRig rig("a old z", {});
  rig.select({0, 2}, {{0, 5}});
  rig.ui.push(CompositionEvent{"ni", 1});
  rig.ui.key("backspace");
  CHECK(rig.drawn("a ni z"));
  CHECK(rig.ui.output().caret.value().x == Approx(rig.at(3, 0).x).margin(0.5));
  CHECK(rig.text() == "a old z");
  rig.ui.type("你");
  CHECK(rig.text() == "a 你 z");
}

TEST_CASE("at line 999,990 the view scrolls by single pixels, and edits above leave it still") {
  const float scale = GENERATE(1.0F, 2.0F);
  CodeRig rig(test::numbered_code(1'000'000), {}, scale);
  rig.select({999'989, 0});
  const int y = rig.drawn("v999990").value().ink.y;
  CHECK(rig.drawn("999990"));
  rig.ui.wheel({0, 1.0 / 72});
  CHECK(rig.drawn("v999990").value().ink.y == y + static_cast<int>(scale));
  rig.document.replace({{3, 0}, {3, 0}}, "\n\n\n");
  rig.ui.settle();
  CHECK(rig.drawn("v999990").value().ink.y == y + static_cast<int>(scale));
  CHECK(rig.caret().line == 999'992);
}

TEST_CASE("a drag keeps its start through the program's edit, and ends with its document") {
  CodeRig rig("one\ntwo words\n");
  rig.ui.drag(rig.at(0, 1), rig.at(3, 1), {.release = false});
  rig.document.replace({}, "longer ");
  rig.ui.move(rig.at(5, 1));
  CHECK(rig.selected() == "two w");
  rig.document = CodeDocument("another\ndocument");
  rig.ui.move(rig.at(6, 1));
  rig.ui.release();
  CHECK(rig.document.selection() == CodeRange{});
}

TEST_CASE("a drag past the bottom scrolls on, and selects what it passes") {
  CodeRig rig(test::numbered_code(100));
  rig.ui.drag(rig.at(0, 1), rig.at(2, 14), {.release = false});
  rig.ui.advance(Seconds(0.3));
  CHECK(rig.caret().line > 15);
  CHECK(rig.caret().line < 60);
  rig.ui.advance(Seconds(3));
  rig.ui.release();
  CHECK(rig.document.selection() == CodeRange{{1, 0}, {100, 0}});
}

TEST_CASE("dragging the bar to the end shows the end in every frame") {
  CodeRig rig(test::numbered_code(1000));
  rig.ui.move({595, 10});
  rig.ui.press();
  for (const double y : {300, 310}) {
    rig.ui.push(PointerMoveEvent{{595, y}});
    rig.ui.frame();
    CHECK(rig.drawn("v993"));
  }
}

TEST_CASE("the scroll bar ends above the find bar") {
  CodeRig rig(test::numbered_code(1000));
  rig.ui.play("key tab\nkey ctrl+h");
  CHECK(rig.ui.rect("Vertical scroll bar").bottom() == rig.ui.rect("Find bar").y);
}

TEST_CASE("the wheel and a drag take one pass a frame") {
  CodeRig rig(std::string(300, 'x') + test::numbered_code(1000));
  rig.ui.click(rig.at(1, 1));
  rig.ui.push(WheelEvent{{0, -1}});
  CHECK(rig.ui.frame().passes == 1);
  rig.ui.advance(Seconds(1));
  rig.ui.press();
  rig.ui.push(PointerMoveEvent{rig.at(2, 3)});
  CHECK(rig.ui.frame().passes == 1);
  CHECK(rig.selected() == "6\nv7\nv8");
}

TEST_CASE("Shift and the wheel, and the horizontal bar, scroll sideways") {
  CodeRig rig(std::string(200, ' ') + "int");
  const int x = rig.drawn("1").value().ink.x;
  rig.ui.move(rig.at(9, 1));
  rig.ui.play("keydown shift\nwheel 0 -100\nkeyup shift");
  CHECK(rig.drawn("int"));
  CHECK(rig.drawn("1").value().ink.x == x);  // The gutter stays.
  rig.ui.drag(Vec2d{590, 189}, Vec2d{0, 189});
  CHECK_FALSE(rig.drawn("int"));
}

TEST_CASE("the end of a megabyte line is edited and pointed at exactly") {
  const std::string unit = GENERATE("[1,\"a\"],", "x", "é\t", "e\u0301 سلام ");
  CodeRig rig(test::repeated(unit, (1U << 20U) / unit.size()) + " true\nshort",
              {.lexer = lex_json});
  rig.select({0, 0});
  rig.keys({"end", "backspace", "e"});
  const TracedText word = rig.drawn("true").value();
  CHECK(word.color == color_of(CodeToken::Keyword));
  rig.ui.click(Vec2d{word.ink.x + 2 * rig.cell(), 12});
  CHECK(rig.caret().column == rig.document.line(0).size() - 2);
  for (std::size_t column = 500'000; column < 540'000; column += 9001) {
    rig.document.go_to({0, 1'000'000 - column});
    rig.ui.settle();
    CHECK(rig.ui.output().caret);
  }
  rig.ui.key("down");
  CHECK(rig.drawn("short"));
}

TEST_CASE("each document comes back where it was scrolled to") {
  CodeRig rig(test::numbered_code(500));
  rig.select({300, 0});
  CodeDocument first = std::exchange(rig.document, CodeDocument(test::numbered_code(400)));
  rig.ui.settle();
  CHECK(rig.drawn("v1"));
  rig.document = std::move(first);
  rig.ui.settle();
  CHECK(rig.drawn("v301"));
}

TEST_CASE("a click in the column of marks, or F9, reports the line and selects nothing") {
  CodeRig rig("a\nb\nc", {.clickable_marks = true});
  rig.ui.click(Vec2d{10, rig.at(0, 1).y});
  CHECK(rig.ui.value("Breakpoint") == "2");
  CHECK(rig.document.selection() == CodeRange{});
  rig.ui.key("enter");
  CHECK(rig.ui.value("Breakpoint") == "3");
  rig.keys({"down", "f9"});
  CHECK_FALSE(rig.ui.exists("Breakpoint"));
}

TEST_CASE("a problem's message shows after its line, under the pointer and on F8") {
  CodeRig rig("int wrong;\nx");
  rig.document.set_problems(std::vector<CodeProblem>{{.from = {0, 4}, .message = "unknown\nname"},
                                                     {.from = {1, 1}, .message = "expected ;"}});
  rig.select({0, 0});
  CHECK(rig.drawn("unknown"));
  const Rect underline = rig.ui.rect("unknown\nname");
  CHECK(underline.x == Approx(rig.at(4, 0).x).margin(0.5));
  CHECK(underline.right() == Approx(rig.at(9, 0).x).margin(0.5));
  rig.ui.hover("expected ;");
  rig.ui.advance(Seconds(1));
  CHECK(rig.ui.find(Role::Tooltip).name == "expected ;");
  for (const char* message : {"unknown\nname", "expected ;", "unknown\nname"}) {
    rig.ui.key("f8");
    CHECK(rig.ui.find(Role::Alert).name == message);
  }
  rig.ui.key("right");
  CHECK_FALSE(rig.ui.exists(Role::Alert));
}

TEST_CASE("the editor passes the audit in every theme, with a selection and matches") {
  CodeRig rig("#if 1\nconst int e = 1; // e\nf(\"e\");\n#if 1\nconst int e = 1; // e\nf(\"e\");");
  rig.document.set_problems(std::vector<CodeProblem>{{.from = {4, 0}, .message = "bad"}});
  rig.ui.context().set_theme(GENERATE(dark_theme(), light_theme(), high_contrast_theme()));
  rig.select({0, 0});
  rig.ui.play("key ctrl+h\ntype e");
  rig.select({0, 0}, {{GENERATE(0U, 3U), 0}});
  const std::string before = rig.text();
  CHECK_THAT(audit(rig.ui), testing::has_no_findings());
  CHECK(rig.text() == before);
}

TEST_CASE("a steady frame allocates nothing, and an editor at rest lets the program sleep") {
  CodeRig rig("f(a) // é\n" + test::numbered_code(100));
  rig.document.add_mark({0});
  rig.document.set_problems(std::vector<CodeProblem>{{.message = "a message of some length"}});
  rig.select({0, 2}, {{0, 3}});
  rig.ui.key("ctrl+f");
  rig.select({0, 1});
  rig.ui.advance(Seconds(20));
  CHECK_FALSE(rig.ui.output().next_frame);
  const std::size_t before = test::allocation_count();
  for (int frame = 0; frame < 3; ++frame) rig.ui.frame();
  CHECK(test::allocation_count() == before);
}
