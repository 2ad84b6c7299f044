// Costs that must grow no faster than the job, each at a usual size and at ten times it.

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <thread>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <png.h>

#include <zui/editor_session/primitives.hpp>
#include <zui/testing/harness.hpp>

#include "benchmark.hpp"
#include "scratch.hpp"
#include "shell.hpp"

namespace zui::bench {
namespace {

using nlohmann::json;

/// The editor's whole shell, unrendered.
struct Editor {
  Scratch folder;
  editor::Shell shell;
  testing::Harness ui{[this](Ui& frame) { shell.show(frame); }, {.size = {1600, 900}}};

  /// Adds an empty, and points at the viewport.
  void prepare_to_nudge() {
    checked(shell.session.create({.name = "Empty"}));
    ui.settle();
    ui.move(shell.viewport.bounds().center());
  }
  void nudge() {
    const std::size_t steps = shell.session.history().undo_count();
    ui.key("right");
    if (shell.session.history().undo_count() == steps)
      throw std::runtime_error("nothing was nudged");
  }
};

double processor_microseconds(FunctionRef<void()> body) {
  const std::clock_t start = std::clock();
  body();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void write_cubes(const std::string& path, Geometry geometry, std::size_t count) {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Cube", std::move(geometry))}}));
  for (std::size_t at = 0; at < count; ++at) {
    scene.create({.name = fmt::format("Cube {}", at),
                  .local = {.translation = {2 * (at % 1000), 0, 2 * (at / 1000)}},
                  .mesh = MeshId{0}});
  }
  gltf::Document document;
  checked(gltf::save(document, scene, path));
}

double bytes_written() {
  std::ifstream counts("/proc/self/io");
  std::string name;
  double bytes = 0;
  while (counts >> name >> bytes && name != "wchar:") continue;
  return bytes;
}

/// Six autosaves are 15 s of nudging.
double autosave_bytes(std::size_t megabytes) {
  Editor editor;
  Geometry geometry = make_geometry(BasicShape::Cube);
  geometry.positions.resize(megabytes * 1'000'000 / (2 * sizeof(glm::vec3)));
  geometry.normals.resize(geometry.positions.size(), {0, 1, 0});
  geometry.uv0.clear();
  write_cubes(editor.folder.path("large.glb"), std::move(geometry), 1);
  checked(editor.shell.document.open(editor.folder.path("large.glb")));
  editor.shell.recovery.use_folder(editor.folder.path("recovery"), false);
  const double before = bytes_written();
  editor.prepare_to_nudge();
  for (int autosave = 0; autosave < 6; ++autosave) {
    editor.nudge();
    editor.shell.recovery.keep();
  }
  return bytes_written() - before;
}

/// The longest frame from Ctrl+S until the save has ended, by the clock.
double pause_in_save(std::size_t entities) {
  Editor editor;
  write_cubes(editor.folder.path("field.gltf"), make_geometry(BasicShape::Cube), entities);
  editor.shell.stored.use_folder(editor.folder.path("config"));
  checked(editor.shell.document.open(editor.folder.path("field.gltf")));
  editor.prepare_to_nudge();
  editor.ui.driver().tap("ctrl+s");
  std::chrono::duration<double, std::micro> longest{};
  do {
    const auto start = std::chrono::steady_clock::now();
    editor.ui.frame();
    longest = std::max<decltype(longest)>(longest, std::chrono::steady_clock::now() - start);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  } while (editor.shell.document.saving());
  if (editor.shell.session.dirty()) throw std::runtime_error("nothing was saved");
  return longest.count();
}

json one_mesh(json accessor) {
  json file = json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  accessor.update({{"componentType", 5126}, {"type", "VEC3"}});
  file["accessors"].push_back(std::move(accessor));
  return file;
}

double time_refusal(const std::string& path, const json& file) {
  std::ofstream(path) << file;
  return processor_microseconds([&] {
    const Result<gltf::Loaded> loaded = gltf::load(path);
    if (loaded || loaded.error().message.find("limit") == std::string::npos) {
      throw std::runtime_error(path + " was not refused for its size");
    }
  });
}

double refuse_vertices(std::size_t millions) {
  constexpr std::size_t each = 600;
  json file = one_mesh({{"count", each * 1'000'000}});
  for (std::size_t part = 1; part < millions / each; ++part) {
    file["accessors"].push_back(json(file["accessors"][0]));
    file["meshes"][0]["primitives"][part]["attributes"]["POSITION"] = part;
  }
  const Scratch folder;
  return time_refusal(folder.path("vertices.gltf"), file);
}

double refuse_images(std::size_t count) {
  const Scratch folder;
  constexpr png_uint_32 side = 16'384;
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = png.height = side;
  png.format = PNG_FORMAT_GRAY;
  png.flags = PNG_IMAGE_FLAG_FAST;
  const std::string black(std::size_t{side} * side, '\0');
  if (png_image_write_to_file(&png, folder.path("black.png").c_str(), 0, black.data(), 0,
                              nullptr) == 0) {
    throw std::runtime_error(png.message);
  }
  json file = one_mesh({{"count", 3}});
  for (std::size_t image = 0; image < count; ++image) {
    const std::string name = fmt::format("{}.png", image);
    std::filesystem::create_hard_link(folder.path("black.png"), folder.path(name));
    file["images"].push_back({{"uri", name}});
    file["textures"].push_back({{"source", image}});
    file["materials"].push_back({{"emissiveTexture", {{"index", image}}}});
  }
  return time_refusal(folder.path("images.gltf"), file);
}

/// An animated chain of 24 joints under a mesh of 1,728 vertices, like Khronos's Fox.
gltf::Kit write_creature(const Scratch& folder) {
  constexpr std::size_t joints = 24;
  constexpr std::size_t vertices = 1728;
  std::ofstream data(folder.path("creature.bin"), std::ios::binary);
  json file = one_mesh(json::object());
  file["accessors"].clear();
  const auto add = [&]<class T>(const std::vector<T>& values, int component, const char* type) {
    const std::size_t index = file["accessors"].size();
    const std::size_t bytes = values.size() * sizeof(T);
    file["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", std::streamoff(data.tellp())}, {"byteLength", bytes}});
    file["accessors"].push_back({{"bufferView", index},
                                 {"componentType", component},
                                 {"count", values.size()},
                                 {"type", type}});
    data.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(bytes));
    return index;
  };
  std::vector<glm::vec3> positions;
  std::vector<glm::vec<4, std::uint8_t>> followed;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    positions.emplace_back(vertex % 2, 0.001 * static_cast<double>(vertex), vertex % 3 == 0);
    followed.emplace_back(vertex * joints / vertices, 0, 0, 0);
  }
  file["meshes"][0]["primitives"][0]["attributes"] = {
      {"POSITION", add(positions, 5126, "VEC3")},
      {"JOINTS_0", add(followed, 5121, "VEC4")},
      {"WEIGHTS_0", add(std::vector(vertices, glm::vec4(1, 0, 0, 0)), 5126, "VEC4")}};
  json& walk = file["animations"][0];
  walk["samplers"][0] = {
      {"input", add(std::vector<float>{0, 1}, 5126, "SCALAR")},
      {"output", add(std::vector<glm::vec4>{{0, 0, 0, 1}, {0, 1, 0, 0}}, 5126, "VEC4")}};
  file["nodes"][0]["skin"] = 0;
  file["scenes"][0]["nodes"].push_back(1);
  for (std::size_t joint = 1; joint <= joints; ++joint) {
    file["nodes"].push_back({{"translation", {0, 0.01, 0}}});
    if (joint < joints) file["nodes"][joint]["children"].push_back(joint + 1);
    file["skins"][0]["joints"].push_back(joint);
    walk["channels"].push_back(
        {{"sampler", 0}, {"target", {{"node", joint}, {"path", "rotation"}}}});
  }
  file["buffers"].push_back(
      {{"uri", "creature.bin"}, {"byteLength", std::streamoff(data.tellp())}});
  data.close();
  std::ofstream(folder.path("creature.gltf")) << file;
  return checked(gltf::Kit::open(folder.path("creature.gltf")));
}

double place_rigs(Editor& editor, std::size_t count) {
  const gltf::Kit kit = write_creature(editor.folder);
  editor.ui.settle();
  return processor_microseconds([&] {
    for (std::size_t at = 0; at < count; ++at) {
      checked(kit.place(editor.shell.session, {.translation = {2 * (at % 50), 0, 2 * (at / 50)}}));
      editor.ui.settle();
    }
  });
}

double nudge_among_rigs(std::size_t count) {
  constexpr int nudges = 200;
  Editor editor;
  place_rigs(editor, count);
  editor.prepare_to_nudge();
  return processor_microseconds([&] {
           for (int nudge = 0; nudge < nudges; ++nudge) editor.nudge();
         }) /
         nudges;
}

struct Cost {
  std::string_view name;
  std::size_t usual_size;
  std::string_view of;
  double (*measure)(std::size_t size);
  /// Otherwise it gives microseconds.
  bool in_bytes = false;
};

constexpr auto costs = std::to_array<Cost>({
    {"autosaves written", 20, "MB", autosave_bytes, true},
    {"pause in a save", 100'000, "entities", pause_in_save},
    {"refuse vertices", 600, "million", refuse_vertices},
    {"refuse images", 9, "of 16K", refuse_images},
    {"nudge among rigs", 150, "rigs", nudge_among_rigs},
    {"place rigs", 300, "rigs",
     [](std::size_t count) {
       Editor editor;
       return place_rigs(editor, count);
     }},
});

}  // namespace

void report_costs(bool as_json) {
  if (!as_json)
    fmt::print("{:<18} {:>12} {:>14} {:>6}  usual size\n", "costs", "usual", "ten times", "ratio");
  for (const Cost& cost : costs) {
    const double usual = std::max(cost.measure(cost.usual_size), 1.0);
    const double large = cost.measure(10 * cost.usual_size);
    const double time = cost.in_bytes ? 0 : 1;
    if (as_json) {
      fmt::print(
          R"({{"name": "scale: {}", "zui_us": {:.0f}, "baseline_us": {:.0f}, "ratio": {:.4f}, )"
          R"("zui_bytes": {:.0f}, "baseline_bytes": {:.0f}}})"
          "\n",
          cost.name, large * time, usual * time, large / usual, large * (1 - time),
          usual * (1 - time));
    } else {
      const double scale = cost.in_bytes ? 1e6 : 1e3;
      fmt::print("{0:<18} {1:>9.2f} {3} {2:>11.2f} {3} {4:>6.1f}  {5} {6}\n", cost.name,
                 usual / scale, large / scale, cost.in_bytes ? "MB" : "ms", large / usual,
                 cost.usual_size, cost.of);
    }
    std::fflush(stdout);
  }
}

}  // namespace zui::bench
