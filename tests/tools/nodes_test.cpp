#include "nodes/editor.hpp"
#include "usability/support.hpp"

namespace zui::test {
namespace {

using nodes::Kind;
using nodes::NodeId;

struct NodeWindow {
  const nodes::Graph& graph() const { return editor.history().value; }
  std::size_t steps() const { return editor.history().undo_count(); }
  const nodes::Node& node(std::string_view name) const {
    const auto found = std::ranges::find(graph().nodes, name, &nodes::Node::name);
    REQUIRE(found != graph().nodes.end());
    return *found;
  }
  Vec2d header(std::string_view name) const {
    return (ui.rect({Role::Group, name}).origin() + Vec2{120, 16}).as<double>();
  }
  void tab_to(const testing::Query& query) {
    for (int tabs = 0; tabs < 100 && !ui.find(query).focused; ++tabs) ui.key("tab");
    REQUIRE(ui.find(query).focused);
  }

  const nodes::Graph start = nodes::example_graph();
  nodes::Editor editor;
  testing::Harness ui{[this](Ui& frame) { editor.show(frame); }, {.size = {1400, 800}}};
};

TEST_CASE("a graph computes its picture and its profile") {
  nodes::Graph graph;
  const NodeId across = *graph.add(Kind::Position, {});
  const NodeId wave = *graph.add(Kind::Wave, {});
  const NodeId mix = *graph.add(Kind::Mix, {});
  const NodeId divide = *graph.add(Kind::Maths, {});
  REQUIRE(graph.connect({across}, {wave, 0}));
  REQUIRE(graph.connect({mix, 0}, {wave}));
  REQUIRE(graph.connect({across}, {divide, 1}));
  graph.at(wave).inputs[1].number = 1;
  graph.at(mix).inputs[1].colour = rgb(0x000040);
  graph.at(mix).inputs[2].colour = rgb(0xC86440);
  graph.at(divide).mode = 3;
  graph.at(divide).inputs[0].number = 3;
  nodes::Evaluator evaluator;
  evaluator.update(graph);

  // Column 100 of 161 is at x = 0.25, half-way up the first cycle.
  const Image image = evaluator.picture({.type = nodes::Type::Colour, .source = mix});
  CHECK(std::vector(image.pixels.begin() + 400, image.pixels.begin() + 404) ==
        std::vector<std::uint8_t>{100, 50, 64, 255});
  const std::vector<float> quotients = evaluator.profile({.source = divide});
  CHECK(quotients[100] == 12);
  CHECK(quotients[80] == 0);
}

TEST_CASE_METHOD(NodeWindow, "an edit within a node is one step, and redraws the preview") {
  const auto replaces_picture = [&] {
    return std::ranges::any_of(ui.frame().frame.texture_updates, [](const TextureUpdate& update) {
      return update.image.size.x == nodes::Evaluator::resolution;
    });
  };
  ui.drag_by("Wave/Cycles", {40, 0}, {.release = false});
  ui.push(PointerMoveEvent{ui.driver().pointer() + Vec2d{20, 0}});
  CHECK(replaces_picture());
  CHECK(!replaces_picture());
  ui.release();
  CHECK(node("Wave").inputs[1].number > 3);
  CHECK(steps() == 1);
  ui.key("ctrl+z");
  CHECK(graph() == start);
  ui.drag_by("Wave/Cycles", {40, 0}, {.release = false});
  ui.key("escape");
  CHECK(graph() == start);
  CHECK(editor.history().redo_count() == 1);
}

TEST_CASE_METHOD(NodeWindow, "a marquee selects, and the selection moves as one step") {
  ui.drag(header("Position") - Vec2d{150, 50}, header("Position 2"));
  CHECK(ui.value("Status") == "2 of 8 selected");
  ui.key_down(Key::Shift);
  ui.click(header("Mix"));
  ui.key_up(Key::Shift);
  CHECK(steps() == 0);

  ui.drag(header("Position"), header("Position") + Vec2d{17, 39});
  CHECK(node("Position").position == Vec2{16, 80});
  CHECK(node("Mix").position == Vec2{768, 208});
  CHECK(node("Wave").position == Vec2{496, 40});
  CHECK(ui.value("Status") == "3 of 8 selected");
  CHECK(steps() == 1);
  ui.key("ctrl+z");
  ui.drag(header("Mix"), {700, 700}, {.release = false});
  ui.key("delete");
  ui.key("escape");
  ui.release();
  CHECK(graph() == start);
  ui.click(header("Mix"));
  CHECK(editor.selection() == nodes::Selection{node("Mix").id});
}

TEST_CASE_METHOD(NodeWindow, "wires are connected, moved and pulled off, a step each") {
  ui.drag("Position 2/Output", "Wave/Phase socket");
  CHECK(ui.value("Wave/Phase socket") == "Position 2");
  ui.drag("Wave/Phase socket", "Wave/Input socket");
  CHECK(ui.value("Wave/Phase socket").empty());
  CHECK(ui.value("Wave/Input socket") == "Position 2");
  ui.drag_by("Wave/Input socket", {-30, -100});
  CHECK(ui.value("Wave/Input socket").empty());
  ui.drag("Mix/From socket", "Colour/Output");
  CHECK(ui.value("Mix/From socket") == "Colour");
  CHECK(steps() == 4);
}

TEST_CASE_METHOD(NodeWindow, "a wire that is refused or cancelled changes nothing") {
  ui.drag("Mix/To socket", "Wave/Phase socket");
  CHECK(ui.exists("That input takes a number, not a colour"));
  ui.drag("Wave/Output", "Maths/A socket");
  CHECK(ui.exists("That wire would make a loop"));
  ui.drag("Wave/Output", "Maths/Output");
  CHECK(ui.exists("A wire runs from an output to an input"));
  ui.drag_by("Wave/Input socket", {0, -100}, {.release = false});
  ui.key("escape");
  ui.release();
  ui.click("Wave/Input socket");
  CHECK(graph() == start);
  CHECK(steps() == 0);
}

TEST_CASE_METHOD(NodeWindow, "a node is added where the menu was opened, at any zoom") {
  ui.wheel("Graph", {0, -2});
  ui.click(Vec2d{300, 600}, PointerButton::Right);
  ui.click("Context menu/Add");
  ui.click({Role::MenuItem, "Wave"});
  CHECK(ui.rect({Role::Group, "Wave 2"}).x == Approx(300).margin(4));
  CHECK(ui.rect({Role::Group, "Wave 2"}).y == Approx(600).margin(4));
}

TEST_CASE_METHOD(NodeWindow, "copies are wired to each other, and a deletion takes its wires") {
  ui.drag(header("Maths") - Vec2d{0, 80}, header("Wave") + Vec2d{0, 40});
  ui.key("ctrl+d");
  CHECK(ui.value("Wave 2/Input socket") == "Maths 2");
  CHECK(ui.value("Maths 2/A socket") == "Position");
  ui.key("ctrl+z");
  ui.click(header("Wave"), PointerButton::Right);
  ui.click("Context menu/Delete");
  CHECK(ui.value("Mix/Amount socket").empty());
  ui.click({Role::Button, "Undo"});
  CHECK(graph() == start);

  for (int doubling = 0; doubling < 6; ++doubling) ui.play("key ctrl+a\nkey ctrl+d");
  CHECK(graph().nodes.size() == 256);
  CHECK(ui.exists("A graph holds at most 256 nodes"));
}

TEST_CASE_METHOD(NodeWindow, "a graph is built by the keyboard alone") {
  ui.play("key ctrl+p\ntype \"add number\"\nkey enter");
  const Vec2 placed = node("Number").position;
  const auto under_it = [&](const nodes::Node& other) {
    return !rect_of(other).intersect(rect_of(node("Number"))).empty();
  };
  CHECK(std::ranges::count_if(graph().nodes, under_it) == 1);
  ui.key("down");
  CHECK(node("Number").position == placed + Vec2{0, 8});
  tab_to("Number/Output");
  ui.key("enter");
  tab_to("Wave/Cycles socket");
  ui.key("enter");
  CHECK(ui.value("Wave/Cycles socket") == "Number");
  ui.key("backspace");
  CHECK(ui.value("Wave/Cycles socket").empty());
  tab_to({Role::Group, "Mix"});
  ui.key("space");
  ui.key("delete");
  CHECK(ui.value("Status") == "7 nodes");
  CHECK(steps() == 5);
}

TEST_CASE_METHOD(NodeWindow, "framing brings every node into view") {
  ui.resize({700, 400});
  ui.wheel("Graph", {0, 5});
  ui.key("home");
  for (const nodes::Node& each : graph().nodes) {
    const SemanticNode shown = ui.find({Role::Group, each.name});
    CHECK(shown.visible.width == Approx(shown.rect.width));
    CHECK(shown.visible.height == Approx(shown.rect.height));
  }
}

TEST_CASE("the node editor passes the audit") {
  const Theme theme = GENERATE(dark_theme(), light_theme(), high_contrast_theme());
  // With no wires, every field shows.
  nodes::Graph loose;
  for (const nodes::Blueprint& blueprint : nodes::blueprints()) {
    const auto at = static_cast<int>(blueprint.kind);
    REQUIRE(loose.add(blueprint.kind, PixelVec{at % 4 * 240, at / 4 * 280}.as<float>()));
  }
  nodes::Editor editor(GENERATE(true, false) ? loose : nodes::example_graph());
  testing::Harness ui([&](Ui& frame) { editor.show(frame); },
                      {.size = {1280, 720}, .context = {.theme = theme}});
  ui.key("ctrl+a");
  CHECK_THAT(audit(ui), testing::has_no_findings());
}

TEST_CASE("the node editor survives the monkey, which leaves no edit outside a step") {
  const auto make = [] {
    const auto editor = std::make_shared<nodes::Editor>();
    const auto check = [editor](testing::Harness& ui) -> Result<> {
      if (editor->history().pending() && !ui.captured() && ui.focused().role != Role::NumberField &&
          !ui.exists(Role::Dialog)) {
        return fail("an edit was neither committed nor cancelled");
      }
      return {};
    };
    return testing::MonkeySubject{.ui = [editor](Ui& ui) { editor->show(ui); },
                                  .check = check,
                                  .harness = {.size = {1280, 720}}};
  };
  check_with_monkeys(
      make, 2,
      {.gestures = 400,
       .extra_gestures = {
           {"key home"}, {"key ctrl+d"}, {"key ctrl+z"}, {"key ctrl+p", "type add", "key enter"}}});
}

TEST_CASE("a script wires up zui-nodes") {
  const Outcome outcome = run_program({ZUI_NODES, "--headless", "--no-config", "--script", "-"}, R"(
move to "Position 2/Output"
press
move to "Wave/Phase socket"
release
expect "Wave/Phase socket" "Position 2"
key ctrl+z
expect Wave/Phase 0
)");
  CHECK(outcome.errors.empty());
  CHECK(outcome.status == 0);
}

}  // namespace
}  // namespace zui::test
