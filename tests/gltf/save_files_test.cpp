#include <csignal>

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <zui/editor_session/primitives.hpp>

#include "fixtures.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;

std::string grey_png(char value) { return png_bytes(0, 8, 1, {value}); }

std::string write_model(const Folder& folder) {
  folder.write("mesh data.bin", triangle_bytes());
  folder.write("maps/grey.png", grey_png(90));
  return folder.write("a.gltf",
                      document(triangle_members("mesh%20data.bin") + "," +
                               texture_members("maps/grey.png") + R"(, "nodes": [{"mesh": 0}])"));
}

void check_model(const std::string& path) {
  const auto file = open(path);
  CHECK(file.warnings.empty());
  CHECK(bytes_of(geometry_of(file).positions) == triangle_bytes());
  CHECK(file.scene.assets()->materials.at(0).base_color_texture.image->pixels.at(0) == 90);
}

std::string save_error(gltf::Loaded& file, const std::string& path) {
  const Result<gltf::Saved> saved = gltf::save(file.document, file.scene, path);
  return saved ? "it saved" : saved.error().message;
}

#ifndef _WIN32
/// Makes writes past a size fail, as they do on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};
#endif

TEST_CASE("Save As brings resources along, and overwrites no unrelated file") {
  const Folder from;
  const Folder to;
  auto file = open(write_model(from));
  fs::remove_all(from / "");
  to.write("mesh data.bin", "someone else's");
  save(file, to / "b.gltf");
  CHECK(to.read("mesh data.bin") == "someone else's");
  CHECK(to.read("mesh data-2.bin") == triangle_bytes());
  CHECK(to.read("maps/grey.png") == grey_png(90));
  CHECK(fs::equivalent(file.document.path(), to / "b.gltf"));
  check_model(to / "b.gltf");
  save(file, to / "b.gltf");
  CHECK(to.entries() == 5);
}

TEST_CASE("Save As writes nothing outside the new folder") {
  const Folder folder;
  folder.write("old/a.bin", triangle_bytes());
  auto file = open(folder.write("old/in/a.gltf", document(triangle_members("../a.bin"))));
  fs::create_directories(folder / "new/in");
  REQUIRE(gltf::save(file.document, file.scene, folder / "new/in/a.gltf",
                     {.copy_outside_files = true}));
  CHECK_FALSE(fs::exists(folder / "new/a.bin"));
  CHECK(folder.read("new/in/a.bin") == triangle_bytes());
}

TEST_CASE("A texture that was repainted while the document was open stays in use") {
  const Folder from;
  const Folder to;
  auto file = open(write_model(from));
  const Folder& home = GENERATE(true, false) ? from : to;
  save(file, home / "a.gltf");
  home.write("maps/grey.png", grey_png(10));
  save(file, home / "a.gltf");
  CHECK(home.read("maps/grey.png") == grey_png(10));
  CHECK(home.entries() == 4);
}

TEST_CASE("A .gltf becomes one .glb file, and that a .gltf again") {
  const Folder from;
  const Folder to;
  auto file = open(write_model(from));
  save(file, to / "b.GLB");
  CHECK(to.entries() == 1);
  check_model(to / "b.GLB");
  auto binary = open(to / "b.GLB");
  save(binary, to / "c.gltf");
  CHECK(to.read("c.bin") == triangle_bytes() + grey_png(90));
  check_model(to / "c.gltf");
}

TEST_CASE("A compact .glb is saved byte for byte, with chunks that we do not know") {
  const std::string bytes = glb(R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":4}]})",
                                "abcd", std::string("\4\0\0\0ACME1234", 12));
  const Folder folder;
  auto file = open(folder.write("a.glb", bytes));
  save(file, folder / "b.glb");
  CHECK(folder.read("b.glb") == bytes);
  CHECK(save(file, folder / "b.gltf").size() == 1);
}

TEST_CASE("A scene made in code is saved with its meshes, materials, light and camera") {
  gltf::Loaded made{.scene = make_courtyard()};
  const Folder folder;
  const std::string path = folder / GENERATE("a.gltf", "a.glb");
  save(made, path);
  CHECK(folder.entries() == 1);
  const auto file = open(path);
  REQUIRE(file.scene.size() == made.scene.size());
  for (const EntityId was : made.scene.entities()) {
    const EntityId now = file.scene.find(made.scene.node(was));
    CHECK(file.scene.name(now) == made.scene.name(was));
    CHECK(file.scene.local(now) == made.scene.local(was));
    CHECK(file.scene.node(file.scene.parent(now)) == made.scene.node(made.scene.parent(was)));
    if (const auto* light = made.scene.get<LightComponent>(was)) {
      CHECK(*file.scene.get<LightComponent>(now) == *light);
    }
    if (const auto* camera = made.scene.get<CameraComponent>(was)) {
      CHECK(*file.scene.get<CameraComponent>(now) == *camera);
    }
    if (made.scene.mesh(was) == MeshId::None) continue;
    CHECK(geometry_of(file, file.scene.mesh(now)).positions ==
          geometry_of(made, made.scene.mesh(was)).positions);
  }
  CHECK(std::ranges::equal(file.scene.assets()->materials, made.scene.assets()->materials,
                           [](const Material& a, const Material& b) {
                             return a.name == b.name && a.base_color == b.base_color &&
                                    a.metallic == b.metallic && a.roughness == b.roughness;
                           }));
}

TEST_CASE("A new mesh and texture join those of the file") {
  const Folder folder;
  auto file = open(write_model(folder));
  if (GENERATE(false, true)) {
    save(file, folder / "first.glb");
    file = open(folder / "first.glb");
  }
  auto assets = std::make_shared<SceneAssets>(*file.scene.assets());
  const Image image{.size = {1, 1}, .pixels = {1, 2, 3, 4}};
  const glm::mat3x2 transform(2, 0, 0, -3, 4, 5);
  assets->materials.push_back(
      {.emissive = {4, 2, 0},
       .emissive_texture = {.image = std::make_shared<Image>(image), .uv_transform = transform}});
  assets->meshes.push_back(make_mesh("Cube", make_geometry(BasicShape::Cube), MaterialId{1}));
  file.scene.set_assets(assets);
  file.scene.create({.mesh = MeshId{1}});
  const std::string path = folder / GENERATE("b.gltf", "b.glb");
  save(file, path);

  check_model(path);
  const auto reopened = open(path);
  CHECK(geometry_of(reopened, MeshId{1}).indices == geometry_of(file, MeshId{1}).indices);
  const Material& material = reopened.scene.assets()->materials.at(1);
  CHECK(material.emissive == glm::vec3(4, 2, 0));
  CHECK(material.emissive_texture.image->pixels == image.pixels);
  CHECK(material.emissive_texture.uv_transform == transform);
}

TEST_CASE("Saving keeps permissions and symbolic links") {
  if (!on_linux("it needs modes and symbolic links")) return;
  const Folder folder;
  const std::string real = write_model(folder);
  fs::permissions(real, fs::perms{0640});
  fs::create_directory(folder / "links");
  fs::create_symlink("../a.gltf", folder / "links/link.gltf");
  auto file = open(folder / "links/link.gltf");
  file.scene.set_name(node(file, 0), "Edited");
  const std::ptrdiff_t entries = folder.entries();
  save(file, folder / "links/link.gltf");
  CHECK(fs::is_symlink(folder / "links/link.gltf"));
  CHECK(fs::status(real).permissions() == fs::perms{0640});
  CHECK(open(real).scene.find("Edited"));
  CHECK(folder.entries() == entries);
}

TEST_CASE("A failed save leaves every file and the document as they were") {
  const Folder from;
  const Folder to;
  auto file = open(write_model(from));
  const std::string opened = file.document.path();
  const std::string path = to.write("b.gltf", "the old file");
#ifdef _WIN32
  SECTION("another program has it open") {
    const FileInUse use(path);
    CHECK(save_error(file, path) == path + ": not saved: another program has the file open");
  }
#else
  SECTION("no room") {
    std::string error;
    {
      const FileSizeLimit limit(200);
      error = save_error(file, path);
    }
    CHECK(error == path + ": not saved: file too large");
  }
#endif
  SECTION("a number that JSON cannot hold") {
    file.scene.set(node(file, 0), LightComponent{.intensity = HUGE_VAL});
    CHECK(contains(save_error(file, path), "lights[0].intensity: is not a finite number"));
  }
  SECTION("a bad path") {
    CHECK(contains(save_error(file, to / "none/b.gltf"), "no such file or directory"));
    CHECK(contains(save_error(file, to / "b.obj"), "the name must end in .gltf or .glb"));
  }
  CHECK(to.read("b.gltf") == "the old file");
  CHECK(to.entries() == 1);
  CHECK(file.document.path() == opened);
}

TEST_CASE("A file that another program changed is overwritten only on request") {
  const Folder folder;
  auto file = open(write_model(folder));
  save(file, folder / "a.gltf");
  CHECK_FALSE(file.document.changed_on_disk());
  folder.write("a.gltf", "theirs");
  CHECK(file.document.changed_on_disk());
  CHECK(contains(save_error(file, folder / "./a.gltf"), "another program has changed the file"));
  CHECK(folder.read("a.gltf") == "theirs");
  CHECK(gltf::save(file.document, file.scene, folder / "a.gltf", {.overwrite_changed = true}));
  CHECK_FALSE(file.document.changed_on_disk());
  check_model(folder / "a.gltf");
}

}  // namespace
}  // namespace zui::test
