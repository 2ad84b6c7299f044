// Files outside a document's folder are never copied unasked, and textures follow their files.

#include <condition_variable>
#include <mutex>

#include <zui/gltf/kit.hpp>
#include <zui/gltf/maintenance.hpp>

#include "parts.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<std::string>;

std::string grey(char value) { return png_bytes(0, 8, 1, {value}); }

/// A textured triangle, whose two files are where the URIs say.
std::string write_textured(const Folder& folder, const std::string& name, const std::string& buffer,
                           const std::string& image) {
  auto json =
      nlohmann::json::parse(document(triangle_members(buffer) + "," + texture_members(image) +
                                     R"(, "nodes": [{"name": "Box", "mesh": 0}])"));
  json["meshes"][0]["primitives"][0]["material"] = 0;
  return folder.write(name, json.dump());
}

int shade_of(const Scene& scene) {
  return scene.assets()->materials.at(0).base_color_texture.image->pixels.at(0);
}

struct Download {
  Download() {
    folder.write("private.bin", triangle_bytes());
    folder.write("private.png", grey(90));
    fs::create_directory(folder / "in");
    if (!on_windows) fs::create_directory_symlink("..", folder / "in/link");
  }

  void check_shows(const std::string& path) const {
    const auto file = open(path);
    CHECK(positions_of(file, "Box") == triangle_bytes());
    CHECK(shade_of(file.scene) == 90);
  }

  Folder folder;
  Folder to;
  Paths both{folder / "private.bin", folder / "private.png"};
};

TEST_CASE_METHOD(Download, "A save points at outside files unless it is told to copy them") {
  std::string way = GENERATE("../", "%2E%2E%2F", "..%5C", "link/", "", "file://");
  if (way == "link/" && !on_linux("the symbolic link")) return;
  if (way == "file://" && on_windows) way += '/';
  if (way.empty() || way.starts_with("file:")) way += folder / "";
  const std::string original =
      write_textured(folder, "in/a.gltf", way + "private.bin", way + "private.png");
  auto file = open(original);
  const nlohmann::json before = json_at(original);
  CHECK(gltf::outside_files(file.document, file.scene, original).empty());
  CHECK(save(file, original).empty());
  CHECK(json_at(original) == before);

  const std::string path = to / GENERATE("b.gltf", "b.glb");
  CHECK(gltf::outside_files(file.document, file.scene, path) == both);
  CHECK(to.entries() == 0);
  const gltf::Saved saved = saved_to(file.document, file.scene, path);
  CHECK(saved.outside_files == both);
  CHECK(contains(saved.warnings.at(0), "private.png"));
  CHECK(to.entries() == 1);
  CHECK_FALSE(contains(all_bytes(to), triangle_bytes()));
  CHECK_FALSE(contains(all_bytes(to), grey(90)));
  check_shows(path);
  CHECK(gltf::outside_files(file.document, file.scene, path).empty());

  saved_to(file.document, file.scene, path, {.copy_outside_files = true});
  CHECK(gltf::outside_files(file.document, file.scene, path).empty());
  CHECK(save(file, path).empty());
  fs::remove_all(folder / "");
  check_shows(path);
}

TEST_CASE_METHOD(Download, "An outside buffer is not compacted into the folder unasked") {
  Parts parts;
  const std::size_t view = parts.view(marked_triangle(7) + triangle_bytes());
  parts.root({{"name", "Gone"}, {"mesh", parts.mesh(parts.floats(view))}});
  parts.root({{"name", "Box"}, {"mesh", parts.mesh(parts.floats(view, 36))}});
  auto json = json_at(parts.write(folder, "a.gltf"));
  json["buffers"][0]["uri"] = "../data.bin";
  const std::string path = folder.write("in/a.gltf", json.dump());
  auto file = open(path);
  delete_named(file, "Gone");
  CHECK(saved_to(file.document, file.scene, path).outside_files == Paths{folder / "data.bin"});
  CHECK_FALSE(fs::exists(folder / "in/a.bin"));
  CHECK(positions_of(open(path), "Box") == triangle_bytes());
  saved_to(file.document, file.scene, path, {.copy_outside_files = true});
  CHECK(folder.read("in/a.bin") == triangle_bytes());
}

TEST_CASE_METHOD(Download, "What lies outside an import's own folder is not copied unasked") {
  EditorSession session;
  gltf::Document level;
  const auto kit =
      gltf::Kit::open(write_textured(folder, "in/a.gltf", "../private.bin", "../private.png"));
  REQUIRE(kit->place(session));
  const std::string path = to / GENERATE("b.gltf", "b.glb");
  CHECK(gltf::outside_files(level, session.scene(), path) == both);
  CHECK(saved_to(level, session.scene(), path).outside_files == both);
  CHECK(to.entries() == 1);
  CHECK(json_at(path)["buffers"].size() == 1);
  CHECK(contains(json_at(path)["buffers"][0]["uri"].get<std::string>(), "/private.bin"));
  CHECK(contains(json_at(path)["images"][0]["uri"].get<std::string>(), "/private.png"));
  check_shows(path);
  saved_to(level, session.scene(), path, {.copy_outside_files = true});
  fs::remove_all(folder / "");
  check_shows(path);
}

/// A textured model that is open, or placed into an empty level.
struct Painting {
  Painting() {
    folder.write("a.bin", triangle_bytes());
    folder.write("a.png", grey(90));
  }

  void start(bool placed) {
    const std::string path = write_textured(folder, "a.gltf", "a.bin", "a.png");
    if (placed) {
      REQUIRE(gltf::Kit::open(path)->place(session));
      return;
    }
    gltf::Loaded file = open(path);
    document = file.document;
    session.load(std::move(file.scene));
  }
  /// Each picture has a length of its own, since a coarse clock may give two the same time.
  void repaint(const Folder& where, char shade) const {
    where.write("a.png", grey(shade) + std::string(static_cast<std::size_t>(shade), ' '));
  }
  int shown() {
    watcher.update(session, document);
    return shade_of(session.scene());
  }

  Folder folder;
  EditorSession session;
  gltf::Document document;
  gltf::TextureWatcher watcher;
};

TEST_CASE_METHOD(Painting, "A repainted texture is shown, and is what a save writes") {
  start(GENERATE(false, true));
  const std::size_t steps = session.history().size();
  repaint(folder, 10);
  if (GENERATE(false, true)) CHECK(shown() == 10);
  CHECK(session.history().size() == steps);
  const Folder to;
  const std::string path = to / GENERATE("b.gltf", "b.glb");
  saved_to(document, session.scene(), path);
  CHECK(shade_of(open(path).scene) == 10);
  CHECK(json_at(path)["images"].size() == 1);
  CHECK(contains(all_bytes(to), folder.read("a.png")));

  // The document now uses the copy, if there is one.
  repaint(path.ends_with(".gltf") ? to : folder, 20);
  CHECK(shown() == 20);
  const std::ptrdiff_t files = to.entries();
  saved_to(document, session.scene(), path);
  CHECK(to.entries() == files);
  const Folder third;
  saved_to(document, session.scene(), third / "c.glb");
  CHECK(shade_of(open(third / "c.glb").scene) == 20);
}

TEST_CASE_METHOD(Painting, "An undo does not bring back the picture from before a repaint") {
  start(false);
  Material rough = session.scene().assets()->materials[0];
  rough.roughness = 0.5F;
  REQUIRE(session.apply("Roughen", set_material(MaterialId{0}, rough)));
  repaint(folder, 10);
  CHECK(shown() == 10);
  session.undo();
  CHECK(shown() == 10);
  CHECK_FALSE(session.dirty());
  const auto before = json_at(folder / "a.gltf");
  saved_to(document, session.scene(), folder / "a.gltf");
  CHECK(json_at(folder / "a.gltf") == before);
}

TEST_CASE_METHOD(Painting, "A texture that was missing or half written shows once it is whole") {
  fs::remove(folder / "a.png");
  start(false);
  const int placeholder = shown();
  folder.write("a.png", grey(10).substr(0, 40));
  CHECK(shown() == placeholder);
  CHECK(contains(session.messages().back().text, "a.png was not reloaded: the PNG is damaged"));
  repaint(folder, 10);
  CHECK(shown() == 10);
  CHECK(session.scene().assets()->materials[0].normal_texture.image);
}

TEST_CASE_METHOD(Painting, "A watcher's thread says when there is a new picture") {
  std::mutex mutex;
  std::condition_variable woken;
  bool is_woken = false;
  gltf::TextureWatcher threaded([&] {
    const std::scoped_lock lock(mutex);
    is_woken = true;
    woken.notify_all();
  });
  start(false);
  threaded.update(session, document);
  repaint(folder, 10);
  std::unique_lock lock(mutex);
  REQUIRE(woken.wait_for(lock, std::chrono::seconds(60), [&] { return is_woken; }));
  lock.unlock();
  threaded.update(session, document);
  CHECK(shade_of(session.scene()) == 10);
}

}  // namespace
}  // namespace zui::test
