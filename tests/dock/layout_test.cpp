#include <random>

#include "support.hpp"

namespace zui::test {

TEST_CASE("a layout is written as text that a person can read, and reads back exactly") {
  DockLayout layout{dock_row({dock_tabs({"A", "B"}, 240.5F), dock_tabs({"C"}, grow(0.1F))})};
  close_panel(layout, "A");
  float_panel(layout, "say \"hi\"\\\n%s é", {10, -20, 300, 200});
  const std::string text = R"(zui-dock-layout 1
row grow 1
  tabs pixels 240.5
    closed "A"
    open "B"
    active "B"
  end
  tabs grow 0.1
    open "C"
    active "C"
  end
end
window 10 -20 300 200
  tabs grow 1
    open "say \22hi\22\5c\0a%s é"
    active "say \22hi\22\5c\0a%s é"
  end
end
)";
  CHECK(to_string(layout) == text);
  CHECK(parse_dock_layout(text).value() == layout);

  std::string windows = "\xEF\xBB\xBF";
  for (const char c : text) windows += c == '\n' ? " \r\n" : std::string(1, c);
  CHECK(parse_dock_layout(windows).value() == layout);
  std::erase(windows, '\n');
  CHECK(parse_dock_layout(windows).value() == layout);
  CHECK(parse_dock_layout("zui-dock-layout 1\r\r\nrwo").error().message.starts_with("line 3:"));

  for (std::size_t length = 0; length + 1 < text.size(); ++length) {
    INFO("cut after " << length << " bytes");
    CHECK_FALSE(parse_dock_layout(text.substr(0, length)));
  }
}

TEST_CASE("a damaged layout is refused with the line and the cause") {
  const auto error = [](const std::string& text) {
    const auto parsed = parse_dock_layout(text);
    return parsed ? "accepted" : parsed.error().message;
  };
  const std::string head = "zui-dock-layout 1\n";
  CHECK(error("") == "it is not a dock layout");
  CHECK(error("zui-dock-layout 3\nanything") == "it is from a newer version of the program");
  CHECK(error(head + "tabs pixels nan") == "line 2: expected a number from 0 to 1000000");
  CHECK(error(head + "tabs grow -1") == "line 2: expected a number from 0 to 1000000");
  CHECK(error(head + "tabs grow 1\nopen \"A\"\nopen \"A\"\nend end") ==
        "line 4: that panel already has a place");
  CHECK(error(head + "tabs grow 1\nopen \"A\nend end") == "line 3: expected a name in quotes");
  CHECK(contains(error(head + "tabs grow 1 open \"\\z\" end end"), "hexadecimal"));
  CHECK(error(head + "tabs grow 1 end end end") == "line 2: there is text after the end");
  CHECK(error(head + std::string(max_dock_text_bytes, ' ')) == "it is longer than 256 KiB");
  std::string deep = head;
  for (int depth = 0; depth < 20000; ++depth) deep += "row grow 1 ";
  CHECK(error(deep) == "line 2: splits are nested more than 100 deep");
}

TEST_CASE("a panel that is docked beside a group and taken away again gives the room back") {
  DockLayout layout = editor_layout();
  dock_panel(layout, "Grid", DockSide::Bottom, "Inspector");
  CHECK(DockLayout{layout.root.children[2]} ==
        DockLayout{dock_column({dock_tabs({"Inspector"}), dock_tabs({"Grid"})}, 300)});
  dock_panel(layout, "Grid", DockSide::Center, "Inspector");
  show_panel(layout, "Inspector");
  CHECK(layout == editor_layout());

  dock_panel(layout, "Scene", DockSide::Left, "Scene");
  dock_panel(layout, "Scene", DockSide::Left, "No such panel");
  CHECK(layout == editor_layout());
}

TEST_CASE("a new panel takes its default place in a stored layout") {
  const auto merged = [](DockLayout stored, const DockLayout& defaults) {
    add_missing_panels(stored, defaults);
    return stored;
  };
  const DockNode a = dock_tabs({"A"}, 100);
  const DockNode b = dock_tabs({"B"});
  const DockNode fresh = dock_tabs({"New"}, 150);
  const DockLayout stored{dock_row({b, dock_tabs({"A", "Unknown"}, 333)})};

  SECTION("as a tab, wherever its fellow has gone") {
    CHECK(merged(stored, {dock_row({dock_tabs({"A", "New"}, 100), b})}) ==
          DockLayout{dock_row({b, dock_tabs({"A", "New", "Unknown"}, 333)})});
  }
  SECTION("beside its neighbour") {
    CHECK(merged(stored, {dock_row({a, b, fresh})}) ==
          DockLayout{dock_row({b, fresh, stored.root.children[1]})});
  }
  SECTION("under its neighbour, which keeps its width") {
    CHECK(merged(stored, {dock_row({dock_column({dock_tabs({"A"}), fresh}, 100), b})}) ==
          DockLayout{dock_row({b, dock_column({dock_tabs({"A", "Unknown"}), fresh}, 333)})});
  }
  SECTION("under everything") {
    CHECK(merged(stored, {dock_column({dock_row({a, b}), fresh})}) ==
          DockLayout{dock_column({stored.root, fresh})});
  }
  SECTION("with a whole new column") {
    const DockNode column = dock_column({dock_tabs({"Top"}), fresh}, 220);
    CHECK(merged({dock_row({a, b})}, {dock_row({a, b, column})}) ==
          DockLayout{dock_row({a, b, column})});
  }
  SECTION("floating") {
    const DockWindow window{dock_tabs({"New"}), {1, 2, 300, 400}};
    CHECK(merged(stored, {dock_row({a, b}), {window}}) == DockLayout{stored.root, {window}});
  }
}

TEST_CASE("random rearranging loses no panel, and the docked ones fill the space") {
  const std::array<std::string_view, 6> names{"Outliner", "History",   "Messages",
                                              "Scene",    "Inspector", "Grid"};
  DockLayout layout = editor_layout();
  const auto nothing = [] {};
  std::vector<DockPanel> panels;
  panels.reserve(names.size());
  for (const std::string_view name : names) panels.push_back({name, nothing});
  Harness ui([&](Ui& u) { dock_space(u, layout, panels); }, {.size = {1200, 800}});
  std::mt19937 random(7);
  for (int step = 0; step < 400; ++step) {
    const std::string_view name = names[random() % 6];
    const auto side = static_cast<DockSide>(random() % 5);
    switch (random() % 8) {
      case 0: close_panel(layout, name); break;
      case 1: float_panel(layout, name, {50, 50, 201, 151}); break;
      case 2: dock_panel(layout, name, side); break;
      default: dock_panel(layout, name, side, names[random() % 6]); break;
    }
    INFO(layout);
    REQUIRE(parse_dock_layout(to_string(layout)).value() == layout);
    DockLayout complete = layout;
    add_missing_panels(complete, editor_layout());
    REQUIRE(complete == layout);

    ui.settle();
    const auto open =
        std::ranges::count_if(names, [&](auto n) { return is_panel_open(layout, n); });
    REQUIRE(std::ssize(ui.find_all(Role::Tab)) == open);
    // With half a gutter all round, the groups tile the space and half a gutter.
    std::vector<Rect> tiles;
    float area = 0;
    for (const SemanticNode& shown : ui.find_all(Role::Panel)) {
      const Rect& rect = shown.rect;
      if (rect.size() == Vec2{201, 121}) continue;
      const Rect tile{rect.x, rect.y - 30, rect.width + 4, rect.height + 34};
      for (const Rect& other : tiles) REQUIRE(tile.intersect(other).empty());
      tiles.push_back(tile);
      area += tile.width * tile.height;
    }
    if (!tiles.empty()) REQUIRE(area == 1204 * 804);
  }
}

}  // namespace zui::test
