// What an autosave writes, and that recovering it loses nothing and adds nothing.

#include <map>
#include <random>

#include <zui/editor_session/primitives.hpp>
#include <zui/gltf/kit.hpp>
#include <zui/gltf/maintenance.hpp>
#include <zui/gltf/recovery.hpp>

#include "parts.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

Files files_in(const fs::path& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder).generic_string()] = read_bytes(entry.path());
  }
  return files;
}

/// What is hidden or locked, in tree order.
std::string flagged(const Scene& scene) {
  std::string text;
  for (const EntityId entity : scene.entities()) {
    if (scene.hidden(entity)) text.append(" hidden ").append(scene.name(entity));
    if (scene.locked(entity)) text.append(" locked ").append(scene.name(entity));
  }
  return text;
}

std::string shade(char value) { return png_bytes(0, 8, 1, {value}); }

/// Four textured meshes in one buffer view, marked from `mark` on. No node uses the last.
Parts four_meshes(float mark, const std::vector<std::string>& images) {
  Parts parts;
  std::string positions;
  for (const float step : {0.F, 10.F, 20.F, 30.F}) positions += marked_triangle(mark + step);
  const std::size_t view = parts.view(positions, {{"byteStride", 12}});
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t image = parts.add("images", {{"uri", images[i % images.size()]}});
    const std::size_t texture = parts.add("textures", {{"source", image}});
    const std::size_t material =
        parts.add("materials", {{"emissiveTexture", {{"index", texture}}}});
    const std::size_t mesh = parts.mesh(parts.floats(view, 36 * i), {{"material", material}});
    if (i < 3) parts.root({{"name", "Part " + std::to_string(i)}, {"mesh", mesh}});
  }
  return parts;
}

/// A level in "home/level", with every kind of file, and three kits to place in it.
struct Workshop {
  Folder folder;
  EditorSession session;
  gltf::Document document;
  gltf::Autosaver autosaver{folder / "recovery"};

  explicit Workshop(const std::string& name) {
    folder.write("home/outside.png", shade(1));
    folder.write("home/level/textures/a b.png", shade(2));
    folder.write("home/level/kit/paint.png", shade(3));
    four_meshes(1001, {"paint.png", "../../outside.png"}).write(folder, "home/level/kit/near.gltf");
    folder.write("home/far/paint.png", shade(4));
    four_meshes(2001, {"paint.png"}).write(folder, "home/far/far.glb");
    fs::copy_file(write_rig(folder), folder / "home/level/rig.glb");
    if (name.empty()) return;
    const std::string inline_png =
        "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgAB"
        "SK+kcQAAAABJRU5ErkJggg==";
    gltf::Loaded file = open(
        name == "rig.glb"
            ? folder / "home/level/rig.glb"
            : four_meshes(101, {"textures/a%20b.png", "../outside.png", inline_png, "missing.png"})
                  .write(folder, "home/level/" + name));
    document = file.document;
    session.load(std::move(file.scene));
  }

  void place(const std::string& kit) {
    REQUIRE(gltf::Kit::open(folder / kit).value().place(session));
  }
  void edit(std::mt19937& random) {
    const std::vector<EntityId> all = session.scene().entities().to_vector();
    const std::vector<EntityId> one{all.empty() ? EntityId() : all[random() % all.size()]};
    const Trs local{.translation = {random() % 9, 1, 2}, .scale = {1, 2, 1}};
    switch (random() % 13) {
      case 6: place("rig.glb"); break;
      case 7:
        session.reparent(one, {.parent = all.empty() ? EntityId() : all[random() % all.size()]});
        break;
      case 8:
      case 9:
        if (auto move = session.begin_transform("Move", one); move && move->preview({&local, 1})) {
          move->commit();
        }
        break;
      case 0: place("home/level/kit/near.gltf"); break;
      case 1: place("home/far/far.glb"); break;
      case 2: session.duplicate(one); break;
      case 3: session.undo(); break;
      case 4: REQUIRE(gltf::remove_unused_data(session, document)); break;
      case 5: {
        const auto mesh = static_cast<MeshId>(session.scene().assets()->meshes.size());
        session.apply("Add", add_assets({{make_mesh("Tile", make_geometry(BasicShape::Plane))}}));
        session.create({.name = "Tile", .mesh = mesh});
        break;
      }
      default: session.remove(one);
    }
    session.set_hidden(all.empty() ? EntityId() : all[random() % all.size()], true);
    session.set_locked(one, true);
    session.mark_unsaved();
    autosaver.flush(session, document);
  }
  fs::path slot() const { return fs::directory_iterator(folder / "recovery")->path(); }
  gltf::Loaded recover() {
    autosaver = gltf::Autosaver();
    const std::vector<gltf::Autosave> autosaves = gltf::claim_autosaves(folder / "recovery");
    REQUIRE(autosaves.size() == 1);
    Result<gltf::Loaded> loaded = autosaves[0].load();
    if (!loaded) FAIL(loaded.error().message);
    return std::move(*loaded);
  }
  /// All that is at home after a save, which is then taken back.
  Files after_saving(gltf::Document copy, const Scene& scene, const std::string& name) const {
    const Files before = files_in(folder / "home");
    saved_to(copy, scene, folder / ("home/" + name), {.overwrite_changed = true});
    Files after = files_in(folder / "home");
    for (const auto& [path, bytes] : after) {
      if (!before.contains(path)) {
        fs::remove(folder / ("home/" + path));
      } else if (before.at(path) != bytes) {
        folder.write("home/" + path, before.at(path));
      }
    }
    return after;
  }
};

}  // namespace

TEST_CASE("Recovering an autosave and saving it gives what saving would have given") {
  const std::string name = GENERATE("level.gltf", "level.glb", "rig.glb", "");
  const unsigned seed = GENERATE(range(0U, 16U));
  CAPTURE(name, seed);
  std::mt19937 random(seed);
  Workshop shop(name);
  for (unsigned edits = 0; edits <= seed; ++edits) {
    if (edits == 5 && seed % 2 == 0) {
      saved_to(shop.document, shop.session.scene(), shop.folder / "home/level/level.gltf");
    }
    shop.edit(random);
  }
  const std::size_t opened =
      open(shop.slot().string() +
           (name.ends_with(".glb") ? "/files/scene.glb" : "/files/scene.gltf"))
          .scene.size();
  const gltf::Loaded recovered = shop.recover();
  CHECK(opened == recovered.scene.size());
  CHECK(flagged(recovered.scene) == flagged(shop.session.scene()));
  for (const char* target : {"level/level.gltf", "level/level.glb", "far/other.gltf"}) {
    CAPTURE(target);
    CHECK(shop.after_saving(recovered.document, recovered.scene, target) ==
          shop.after_saving(shop.document, shop.session.scene(), target));
  }
}

TEST_CASE("A scene that is recovered twice still loses what was deleted before each crash") {
  Workshop shop(GENERATE("level.gltf", "level.glb"));
  shop.place("home/far/far.glb");
  for (const char* name : {"Part 0", "Part 1"}) {
    REQUIRE(shop.session.remove(std::vector{shop.session.scene().find(name)}));
    shop.autosaver.flush(shop.session, shop.document);
    gltf::Loaded recovered = shop.recover();
    fs::remove_all(shop.folder / "recovery");
    shop.autosaver = gltf::Autosaver(shop.folder / "recovery");
    shop.document = recovered.document;
    shop.session.load(std::move(recovered.scene));
  }
  const Folder to;
  saved_to(shop.document, shop.session.scene(), to / "level.glb");
  for (const float mark : {101.F, 111.F}) CHECK_FALSE(has_mark(all_bytes(to), mark));
  for (const float mark : {121.F, 131.F, 2001.F}) CHECK(has_mark(all_bytes(to), mark));
}

TEST_CASE("Autosaves write each buffer, image and imported mesh once, and copy no outside file") {
  Workshop shop(GENERATE("level.gltf", "level.glb"));
  std::map<std::string, fs::file_time_type> written;
  const auto autosave = [&] {
    shop.autosaver.flush(shop.session, shop.document);
    std::string added;
    for (const auto& [name, bytes] : files_in(shop.slot() / "files")) {
      const auto time = fs::last_write_time(shop.slot() / "files" / name);
      if (std::exchange(written[name], time) != time) added += bytes;
    }
    return added;
  };
  shop.place("home/far/far.glb");
  const std::string first = autosave();
  CHECK((has_mark(first, 101) && has_mark(first, 2001) && contains(first, shade(2))));
  CHECK_FALSE(contains(first, shade(1)));

  shop.place("home/level/kit/near.gltf");
  REQUIRE(shop.session.remove(std::vector{shop.session.scene().find("Part 1")}));
  const std::string second = autosave();
  CHECK((has_mark(second, 1001) && contains(second, shade(3))));
  for (const float mark : {101.F, 2001.F}) CHECK_FALSE(has_mark(second, mark));
  for (const int value : {1, 2, 4}) CHECK_FALSE(contains(second, shade(static_cast<char>(value))));

  shop.session.jump_to(1);
  autosave();
  for (const auto& [name, bytes] : files_in(shop.slot())) CHECK_FALSE(has_mark(bytes, 1001));
}

TEST_CASE("An autosave needs none of the files in the document's folder") {
  Workshop shop("level.gltf");
  REQUIRE(shop.session.rename(shop.session.scene().find("Part 0"), "Edited"));
  shop.autosaver.flush(shop.session, shop.document);
  fs::remove_all(shop.folder / "home/level");
  fs::create_directory(shop.folder / "home/level");
  gltf::Loaded recovered = shop.recover();
  save(recovered, recovered.document.path());
  CHECK(positions_of(open(recovered.document.path()), "Edited") == marked_triangle(101));
  CHECK(shop.folder.read("home/level/textures/a b.png") == shade(2));
}

TEST_CASE("An autosave of the first format saves back to the files that its document had") {
  const Folder folder;
  const fs::path stored = fs::path(ZUI_STORED) / "autosave-v1";
  for (auto [name, bytes] : files_in(stored)) {
    for (std::size_t at = 0; (at = bytes.find("\"/scenes/")) != std::string::npos;) {
      bytes.replace(at + 1, 1, folder / "");
    }
    folder.write("recovery/autosave-v1/" + name, bytes);
  }
  folder.write("scenes/level/mesh data.bin", triangle_bytes());
  folder.write("scenes/wood.png", read_bytes(stored / "files/wood.png"));
  gltf::Loaded recovered = gltf::claim_autosaves(folder / "recovery").at(0).load().value();
  CHECK(recovered.scene.size() == 2);
  save(recovered, recovered.document.path());
  const nlohmann::json saved = json_in(folder, "scenes/level/level.gltf");
  CHECK(saved["buffers"][0]["uri"] == "mesh%20data.bin");
  CHECK(saved["images"][0]["uri"] == "../wood.png");
  CHECK(files_in(folder / "scenes").size() == 3);
  CHECK(gltf::outside_files(recovered.document, recovered.scene, folder / "other.glb") ==
        std::vector{folder / "scenes/wood.png"});
}

}  // namespace zui::test
