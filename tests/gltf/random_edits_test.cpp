// Random edits of animated and rigged files. With ZUI_KEEP_SAVES set to a folder, each file is left
// there before and after, for Khronos's validator.

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/shared_nodes.hpp>
#include <zui/gltf/kit.hpp>

#include "random_model.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;

/// Keys and vertices are floats, and uneven parents magnify their rounding.
constexpr double tolerance = 1e-4;
constexpr std::array sample_times{0.37, 1.61};

bool is_skinned(const Scene& scene, EntityId entity) {
  const auto* deform = scene.get<DeformComponent>(entity);
  return deform && !deform->joints.empty();
}

/// Whether it or anything above it is animated.
bool moves(const Scene& scene, EntityId entity) {
  while (entity && !scene.get<AnimationComponent>(entity)) entity = scene.parent(entity);
  return bool{entity};
}

/// The meshes within `root` that are skinned to joints outside it.
std::vector<EntityId> loose_meshes(const Scene& scene, EntityId root) {
  std::vector<EntityId> meshes = scene.subtree(root).to_vector();
  std::erase_if(meshes, [&](EntityId mesh) {
    return !is_skinned(scene, mesh) ||
           std::ranges::all_of(scene.get<DeformComponent>(mesh)->joints, [&](NodeNumber joint) {
             return scene.is_within(scene.find(joint), root);
           });
  });
  return meshes;
}

/// Whether it is on a skeleton, or is an empty that holds one.
bool is_of_a_rig(const Scene& scene, EntityId entity) {
  return std::ranges::any_of(scene.with<DeformComponent>(), [&](EntityId mesh) {
    return std::ranges::any_of(scene.get<DeformComponent>(mesh)->joints, [&](NodeNumber node) {
      return scene.is_within(entity, scene.find(node)) ||
             (scene.mesh(entity) == MeshId::None && scene.is_within(scene.find(node), entity));
    });
  });
}

/// Makes one edit, and compares the scene before and after it, at rest and through every clip.
class RandomEdit {
 public:
  RandomEdit(EditorSession& session, Dice& dice)
      : session_(session), dice_(dice), before_(session.scene().clone()), target_(any()) {}

  void make() {
    const std::size_t kind = dice_.below(9);
    CAPTURE(kind, before_.display_name(target_));
    if (kind < 3) return change_transform(kind);
    if (kind == 3) return group();
    if (kind == 4) return duplicate();
    if (kind == 5) return align();
    if (kind == 6) return remove();
    reparent();
  }

 private:
  EntityId any() {
    const std::vector<EntityId> all = before_.entities().to_vector();
    return all[dice_.below(all.size())];
  }

  template <class Check>
  void at_all_times(Check check) {
    const auto at = [&](const Clip* clip, double seconds) {
      CAPTURE(clip ? clip->name : "at rest", seconds);
      Scene was = posed(before_, clip, seconds);
      Scene now = posed(session_.scene(), clip, seconds);
      check(was, now, clip == nullptr);
    };
    at(nullptr, 0);
    for (const Clip* clip : clips_of(before_)) {
      for (const double seconds : sample_times) at(clip, seconds);
    }
  }

  /// The edit may move `edited`, what they hold, and the rigs of the meshes among those.
  std::vector<EntityId> bystanders(const std::vector<EntityId>& edited) const {
    std::vector<EntityId> others = before_.entities().to_vector();
    std::erase_if(others, [&](EntityId entity) {
      return !session_.scene().contains(entity) || is_helper(before_, entity) ||
             std::ranges::any_of(edited, [&](EntityId root) {
               return before_.is_within(entity, root) ||
                      (!loose_meshes(before_, root).empty() && is_of_a_rig(before_, entity));
             });
    });
    return others;
  }

  static void require_same(const Scene& was, const Scene& now, const std::vector<EntityId>& all) {
    for (const EntityId entity : all) {
      const double off = gap(was.world(entity), now.world(entity));
      if (off > tolerance) FAIL(was.display_name(entity) << " is off by " << off);
    }
  }

  static void require_drawn_alike(Scene& was, Scene& now) {
    for (const EntityId mesh : was.with<DeformComponent>()) {
      if (!now.contains(mesh)) continue;
      REQUIRE(gap(vertices_of(was, mesh), vertices_of(now, mesh)) < tolerance);
    }
  }

  void change_transform(std::size_t channel) {
    const Trs old = before_.local(target_);
    Trs local = old;
    if (channel == 0) local.translation += dice_.vector(-3, 3);
    if (channel == 1) local.rotation = dice_.rotation() * local.rotation;
    const glm::dvec3 ratio = channel == 2 ? dice_.scale() : glm::dvec3(1);
    local.scale *= ratio;
    REQUIRE(transform(session_, target_, local));

    const bool even = glm::abs(ratio) == glm::dvec3(std::abs(ratio.x));
    const glm::dmat4 change = to_matrix(local) * glm::inverse(to_matrix(old));
    const std::vector<EntityId> others = bystanders({target_});
    const std::vector<EntityId> loose = loose_meshes(before_, target_);
    const bool is_body = is_skinned(before_, target_) && !before_.first_child(target_);
    at_all_times([&](Scene& was, Scene& now, bool at_rest) {
      require_same(was, now, others);
      const glm::dmat4 parent = was.world(was.parent(target_));
      const glm::dmat4 in_world = parent * change * glm::inverse(parent);
      if (at_rest && is_body) {
        REQUIRE(gap(moved(in_world, vertices_of(was, target_)), vertices_of(now, target_)) <
                tolerance);
      }
      if (!at_rest && !loose.empty()) return;
      const glm::dmat4 expected = in_world * was.world(target_);
      REQUIRE(gap(Points{expected[3]}, Points{now.world(target_)[3]}) < tolerance);
      if (even) REQUIRE(gap(expected, now.world(target_)) < tolerance);
    });
  }

  void reparent() {
    const EntityId parent = dice_.one_in(4) ? EntityId() : any();
    const EntityId real_parent = is_helper(before_, parent) ? before_.parent(parent) : parent;
    const Result<> done = session_.reparent({&target_, 1}, {parent});
    REQUIRE((done || before_.is_within(real_parent, target_)));
    if (!done) return;
    const bool still = !moves(before_, before_.parent(target_)) && !moves(before_, parent);
    const std::vector<EntityId> all = bystanders({});
    const std::vector<EntityId> others = bystanders({target_});
    at_all_times([&](Scene& was, Scene& now, bool at_rest) {
      require_same(was, now, at_rest || still ? all : others);
      if (at_rest || still) require_drawn_alike(was, now);
    });
  }

  void group() {
    session_.select(std::array{target_, any()});
    if (const Result<> done = group_selection(session_); !done) {
      REQUIRE(done.error().message.find(" moves with ") != std::string::npos);
    }
    const std::vector<EntityId> all = bystanders({});
    at_all_times([&](Scene& was, Scene& now, bool) {
      require_same(was, now, all);
      require_drawn_alike(was, now);
    });
  }

  void duplicate() {
    const EntityId copy = session_.duplicate({&target_, 1}).value().front();
    const std::vector<EntityId> all = bystanders({});
    at_all_times([&](Scene& was, Scene& now, bool) {
      require_same(was, now, all);
      EntityRange twin = now.subtree(copy);
      for (const EntityId original : was.subtree(target_)) {
        REQUIRE(gap(was.world(original), now.world(*twin)) < tolerance);
        REQUIRE(gap(vertices_of(was, original), vertices_of(now, *twin)) < tolerance);
        ++twin;
      }
    });
  }

  void align() {
    const std::vector<EntityId> chosen{target_, any()};
    session_.select(chosen);
    REQUIRE(align_selection(session_, WorldAxis::X, BoxSide::Min));
    const std::vector<EntityId> others = bystanders(chosen);
    at_all_times([&](Scene& was, Scene& now, bool) { require_same(was, now, others); });
  }

  void remove() {
    if (before_.subtree(target_).to_vector().size() * 2 > before_.size()) return;
    REQUIRE(session_.remove({&target_, 1}));
    const std::vector<EntityId> all = bystanders({});
    at_all_times([&](Scene& was, Scene& now, bool at_rest) {
      require_same(was, now, all);
      if (at_rest) require_drawn_alike(was, now);
    });
  }

  EditorSession& session_;
  Dice& dice_;
  Scene before_;
  EntityId target_;
};

std::string saved_as(gltf::Document document, const Scene& scene, const std::string& path) {
  const Result<gltf::Saved> saved = gltf::save(document, scene, path);
  if (!saved) FAIL(saved.error().message);
  return path;
}

void require_poses_alike(const Scene& a, const Scene& b, FunctionRef<bool(EntityId)> counts) {
  const auto compare = [&](Scene left, Scene right) {
    for (const EntityId entity : a.entities()) {
      if (!counts(entity)) continue;
      CAPTURE(a.name(entity));
      const EntityId twin = b.find(a.name(entity));
      REQUIRE(twin);
      REQUIRE(gap(left.world(entity), right.world(twin)) < tolerance);
      REQUIRE(gap(vertices_of(left, entity), vertices_of(right, twin)) < tolerance);
    }
  };
  compare(a.clone(), b.clone());
  const std::vector<const Clip*> theirs = clips_of(b);
  auto next = theirs.begin();
  for (const Clip* clip : clips_of(a)) {
    next = std::find_if(next, theirs.end(), [&](const Clip* it) { return it->name == clip->name; });
    REQUIRE(next != theirs.end());
    for (const double seconds : sample_times)
      compare(posed(a, clip, seconds), posed(b, *next, seconds));
    ++next;
  }
}

void require_reopens_alike(const gltf::Document& document, const Scene& edited,
                           const Folder& folder) {
  Scene named = edited.clone();
  for (const EntityId entity : edited.entities()) {
    named.set_name(entity, "#" + std::to_string(entity.index));
  }
  const Scene reopened = open(saved_as(document, named, folder / "named.glb")).scene;
  require_poses_alike(named, reopened, [](EntityId) { return true; });
  // Play also chooses the same clips, and loops them after the same time.
  const Scene left = playing(named, 7.3);
  const Scene right = playing(reopened, 7.3);
  for (const EntityId entity : named.entities()) {
    REQUIRE(gap(left.world(entity), right.world(reopened.find(named.name(entity)))) < tolerance);
  }
}

/// Another scene takes this one's values where the inspector says so, and is otherwise as it was.
void share_values(const Scene& edited, Scene& other) {
  for (const EntityId entity : other.entities()) {
    const EntityId here = edited.find(other.node(entity));
    if (!scenes_sharing(edited, here).empty()) other.set_local(entity, edited.local(here));
  }
  other.update();
}

void require_other_scene_kept(const Scene& expected, const std::string& saved) {
  const Scene now = open(saved, {.scene = 1}).scene;
  REQUIRE(now.size() == expected.size());
  require_poses_alike(expected, now, [](EntityId) { return true; });
}

void require_no_trace(const RandomModel& model, const std::string& original, bool has_other_scene,
                      const std::string& saved, const Scene& edited) {
  std::set<NodeNumber> kept;
  for (const EntityId entity : edited.entities()) {
    kept.insert({edited.node(entity), edited.copied_from(entity)});
  }
  if (has_other_scene) {
    const Scene other = open(original, {.scene = 1}).scene;
    for (const EntityId entity : other.entities()) kept.insert(other.node(entity));
  }
  const std::string bytes = read_bytes(saved);
  for (std::size_t node = 0; node < model.markers().size(); ++node) {
    for (const std::string& marker : model.markers()[node]) {
      CAPTURE(node, marker);
      REQUIRE((bytes.find(marker) != std::string::npos) ==
              kept.contains(static_cast<NodeNumber>(node)));
    }
  }
}

void keep_for_validator(const std::string& name, const std::string& before,
                        const std::string& after) {
  const char* folder = std::getenv("ZUI_KEEP_SAVES");
  if (!folder) return;
  fs::copy_file(before, fs::path(folder) / (name + ".before.glb"),
                fs::copy_options::overwrite_existing);
  fs::copy_file(after, fs::path(folder) / (name + ".after.glb"),
                fs::copy_options::overwrite_existing);
}

}  // namespace

TEST_CASE("Random edits of random animated rigs keep their meaning, on screen and in the file") {
  const char* asked = std::getenv("ZUI_SEEDS");
  const unsigned seeds = asked ? static_cast<unsigned>(std::stoul(asked)) : 150;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const Folder folder;
    RandomModel model(dice, "own");
    const std::string path = model.write(folder);
    gltf::Loaded file = open(path);
    const std::string untouched =
        read_bytes(saved_as(file.document, file.scene, folder / "as-is.glb"));
    EditorSession session(std::move(file.scene));
    if (dice.one_in(3)) {
      const auto kit = gltf::Kit::open(RandomModel(dice, "kit").write(folder));
      REQUIRE(kit.value().place(session, dice.transform()));
    }
    const bool has_other_scene = file.document.scene_names().size() > 1;
    Scene other = has_other_scene ? open(path, {.scene = 1}).scene : Scene();
    other.update();
    for (int step = 0; step < 10; ++step) {
      CAPTURE(step);
      RandomEdit(session, dice).make();
      share_values(session.scene(), other);
    }
    const Scene& edited = session.scene();
    for (const EntityId helper : edited.with<HelperComponent>())
      REQUIRE(edited.first_child(helper));
    const std::string saved = saved_as(file.document, edited, folder / "edited.glb");
    require_reopens_alike(file.document, edited, folder);
    if (has_other_scene) require_other_scene_kept(other, saved);
    require_no_trace(model, path, has_other_scene, saved, edited);
    keep_for_validator("seed-" + std::to_string(seed), path, saved);

    const std::size_t steps = session.history().undo_count();
    session.jump_to(0);
    REQUIRE(read_bytes(saved_as(file.document, edited, folder / "undone.glb")) == untouched);
    session.jump_to(steps);
    REQUIRE(read_bytes(saved_as(file.document, edited, folder / "redone.glb")) ==
            read_bytes(saved));
  }
}

TEST_CASE("Random edits of every model of the corpus keep their meaning") {
  const char* corpus = std::getenv("ZUI_GLTF_CORPUS");
  if (!corpus) return skip("ZUI_GLTF_CORPUS is not set");
  int models = 0;
  for (const auto& entry : fs::recursive_directory_iterator(corpus)) {
    const std::string path = path_text(entry.path());
    if (!gltf::has_gltf_extension(path)) continue;
    CAPTURE(path);
    gltf::Loaded file = open(path);
    // The checks take time that grows with the square of the size.
    if (file.scene.size() == 0 || file.scene.size() > 200) continue;
    const Folder folder;
    const std::string before = saved_as(file.document, file.scene, folder / "as-is.glb");
    EditorSession session(std::move(file.scene));
    Dice dice(static_cast<unsigned>(entry.file_size()));
    for (int step = 0; step < 12; ++step) {
      CAPTURE(step);
      RandomEdit(session, dice).make();
    }
    require_reopens_alike(file.document, session.scene(), folder);
    keep_for_validator(path_text(entry.path().parent_path().filename()), before,
                       saved_as(file.document, session.scene(), folder / "edited.glb"));
    ++models;
  }
  CHECK(models > 0);
}

}  // namespace zui::test
