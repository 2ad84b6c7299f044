// The editor's whole shell, unrendered, doing each thing once in a large scene and in one of ten
// times the size.

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <zui/editor_session/primitives.hpp>
#include <zui/testing/harness.hpp>

#include "benchmark.hpp"
#include "scratch.hpp"
#include "shell.hpp"

namespace zui::bench {
namespace {

constexpr std::size_t smaller = 100'000;
constexpr std::size_t family = 100;

/// Cubes on a field. Nested, each 100th is the parent of the 99 after it, and the first of those
/// holds all the other parents.
void write_field(const std::string& path, std::size_t count, Shape shape) {
  Scene one;
  one.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Cube", make_geometry(BasicShape::Cube))}}));
  one.create({.mesh = MeshId{0}});
  gltf::Document document;
  checked(gltf::save(document, one, path));
  nlohmann::json rest = nlohmann::json::parse(std::ifstream(path));
  for (const char* key : {"nodes", "scenes"}) rest.erase(key);

  std::ofstream file(path);
  const auto list = [&](std::size_t first, std::size_t end, std::size_t step) {
    for (std::size_t at = first; at < end; at += step) file << (at == first ? "" : ",") << at;
  };
  const bool nested = shape == Shape::Nested;
  file << R"({"nodes":[)";
  for (std::size_t at = 0; at < count; ++at) {
    const bool leaf = nested && at % family != 0;
    file << fmt::format(R"({}{{"name":"Cube {}","mesh":0,"translation":[{},0,-{}])",
                        at == 0 ? "" : ",", at, 2 * (at % (leaf ? family : 1000)),
                        leaf ? 0 : 2 * (at / 1000));
    if (nested && !leaf) {
      file << R"(,"children":[)";
      list(at + 1, at + family, 1);
      if (at == 0) file << ',';
      if (at == 0) list(family, count, family);
      file << ']';
    }
    file << '}';
  }
  file << R"(],"scenes":[{"nodes":[)";
  list(0, nested ? 1 : count, 1);
  file << "]}]," << rest.dump().substr(1);
}

struct Timing {
  std::string_view action;
  double microseconds = 0;
  double peak_megabytes = 0;
};

class Tour {
 public:
  Tour(std::size_t count, Shape shape) : count_(count) { write_field(file_, count, shape); }

  std::vector<Timing> run() {
    time("open", [&] { checked(shell_.document.open(file_)); });
    time("first show", [&] { ui_.settle(); });
    browse();
    edit_one();
    filter();
    edit_all();
    time("save", [&] { checked(shell_.document.save()); });
    ui_.key("ctrl+a");
    key_edit("duplicate all", "ctrl+d");
    return timings_;
  }

 private:
  // Processor time, which other programs disturb less than the clock's.
  void time(std::string_view action, FunctionRef<void()> body, int repeats = 1) {
    const std::clock_t start = std::clock();
    for (int run = 0; run < repeats; ++run) body();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    timings_.push_back(
        {action, seconds * 1e6 / repeats, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6});
  }

  void edit(std::string_view action, FunctionRef<void()> body, int repeats = 1) {
    const SceneRevisions before = session_.scene().revisions();
    time(action, body, repeats);
    expect(before != session_.scene().revisions(), action);
  }
  void key_edit(std::string_view action, Chord chord) {
    edit(action, [&] { ui_.key(chord); });
  }
  static void expect(bool done, std::string_view action) {
    if (!done) throw std::runtime_error(fmt::format("\"{}\" did nothing", action));
  }

  void select(std::size_t node) {
    session_.select(session_.scene().find(static_cast<NodeNumber>(node)));
    ui_.settle();
  }

  void browse() {
    time("steady frame", [&] { ui_.frame(); }, 50);
    ui_.hover("Cube 3");
    time("scroll", [&] { ui_.wheel({0, -3}); }, 10);
    time("reveal", [&] { select(count_ - family); });
    expect(ui_.exists({Role::TreeItem, fmt::format("Cube {}", count_ - family)}), "reveal");
    ui_.click({Role::TreeItem, fmt::format("Cube {}", count_ - family)});
    if (session_.scene().first_child(session_.selection().active())) {
      time("expand", [&] { ui_.key("right"); });
    }
    ui_.click(shell_.viewport.bounds().center() + Vec2d{0, 200});
    time("zoom", [&] { ui_.wheel({0, 0.1}); }, 10);
  }

  void drag(std::string_view press, std::string_view move, std::string_view release) {
    ui_.move(checked(shell_.viewport.handle_point(gizmo::Handle::MoveY)));
    time(press, [&] { ui_.press(); });
    edit(move, [&] { ui_.move_by({0, -3}); }, 5);
    time(release, [&] { ui_.release(); });
  }

  void edit_one() {
    select(count_ / 2 + 1);
    drag("press on one", "drag one", "release one");
    key_edit("duplicate one", "ctrl+d");
    key_edit("duplicate another", "ctrl+d");
    key_edit("delete one", "delete");
    key_edit("undo one", "ctrl+z");
    edit("add one", [&] {
      session_.create({.name = "New"});
      ui_.settle();
    });
    session_.jump_to(0);
    ui_.settle();
  }

  void filter() {
    ui_.click("Filter");
    time("filter: all match", [&] { ui_.type("c"); });
    ui_.type("ube 1");
    time("filter: narrow", [&] { ui_.type("2"); });
    time("filter: widen", [&] { ui_.key("backspace"); });
    expect(ui_.value("Filter") == "cube 1", "filter");
    ui_.key("ctrl+a");
    time("filter: clear", [&] { ui_.key("backspace"); });
  }

  void edit_all() {
    const Rectd view = shell_.viewport.bounds();
    session_.clear_selection();
    ui_.drag({view.x + 4, view.y + 4}, {view.right() - 4, view.bottom() - 4}, {.release = false});
    time("box select", [&] { ui_.release(); });
    expect(session_.selection().entities().size() > count_ / 2, "box select");
    ui_.key("ctrl+shift+a");
    time("select all", [&] { ui_.key("ctrl+a"); });
    expect(session_.selection().entities().size() == count_, "select all");
    time("steady frame, all", [&] { ui_.frame(); }, 50);
    drag("press on all", "drag all", "release all");
    key_edit("undo drag", "ctrl+z");
    key_edit("redo drag", "ctrl+shift+z");
    key_edit("delete all", "delete");
    key_edit("undo delete", "ctrl+z");
  }

  std::size_t count_;
  Scratch folder_;
  std::string file_ = folder_.path("field.gltf");
  editor::Shell shell_;
  EditorSession& session_ = shell_.session;
  testing::Harness ui_{[this](Ui& ui) { shell_.show(ui); }, {.size = {1600, 900}}};
  std::vector<Timing> timings_;
};

}  // namespace

void report_scale(Shape shape, bool json) {
  const std::vector<Timing> small = Tour(smaller, shape).run();
  const std::vector<Timing> large = Tour(10 * smaller, shape).run();
  const char* name = shape == Shape::Flat ? "scale" : "scale-nested";
  if (!json) {
    fmt::print("{:<18} {:>12} {:>14} {:>6} {:>15}\n", name, "100,000: ms", "1,000,000: ms", "ratio",
               "peak so far: MB");
  }
  for (std::size_t at = 0; at < large.size(); ++at) {
    const auto& [action, took, peak] = large[at];
    const double base = std::max(small.at(at).microseconds, 1.0);
    if (json) {
      fmt::print(R"({{"name": "{}: {}", "zui_us": {:.0f}, "baseline_us": {:.0f}, "ratio": {:.4f}, )"
                 R"("zui_bytes": {:.0f}, "baseline_bytes": {:.0f}}})"
                 "\n",
                 name, action, took, base, took / base, peak * 1e6, small[at].peak_megabytes * 1e6);
    } else {
      fmt::print("{:<18} {:>12.2f} {:>14.2f} {:>6.1f} {:>15.0f}\n", action, base / 1000,
                 took / 1000, took / base, peak);
    }
  }
}

}  // namespace zui::bench
