#include <algorithm>
#include <new>

#include <fmt/core.h>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/detail/origin.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/visibility.hpp>
#include <zui/gltf/kit.hpp>

#include "format/fields.hpp"
#include "import.hpp"
#include "packed_nodes.hpp"
#include "root_names.hpp"
#include "write/import_writer.hpp"

namespace zui::gltf {

struct detail::KitData {
  Loaded file{};
  std::string name{};
  Bounds bounds{};
};

namespace {

using detail::Import;
using detail::KitData;

/// A session's imports. Each lives as long as an entity or an undo step refers to it.
struct Imports {
  std::vector<std::weak_ptr<const Import>> all;
};

/// Undo takes an import's assets away again, and other assets may then get their IDs.
bool holds(const SceneAssets& assets, const Import& import) {
  const SceneAssets& own = *import.source->assets;
  if (assets.meshes.size() < import.first_mesh + own.meshes.size() ||
      assets.materials.size() < import.first_material + own.materials.size()) {
    return false;
  }
  const auto same_primitive = [&](const Primitive& a, const Primitive& b) {
    return a.geometry == b.geometry &&
           (a.material == MaterialId::Default || import.in_scene(a.material) == b.material);
  };
  return std::ranges::equal(own.meshes,
                            std::span(assets.meshes).subspan(import.first_mesh, own.meshes.size()),
                            [&](const Mesh& a, const Mesh& b) {
                              return std::ranges::equal(a.primitives, b.primitives, same_primitive);
                            });
}

std::shared_ptr<const Import> find_import(EditorSession& session, const os::FileStamp& stamp,
                                          const std::string& path) {
  auto& all = session.attachment<Imports>().all;
  std::erase_if(all, [](const auto& import) { return import.expired(); });
  for (const auto& weak : all) {
    std::shared_ptr<const Import> import = weak.lock();
    if (!import) continue;
    const detail::DocumentState& state = import->kit->file.document.state();
    if (state.stamp == stamp && state.path == path && holds(*session.scene().assets(), *import)) {
      return import;
    }
  }
  return nullptr;
}

SceneAssets assets_of(const Import& import) {
  SceneAssets assets = *import.source->assets;
  for (Mesh& mesh : assets.meshes) {
    for (Primitive& part : mesh.primitives) part.material = import.in_scene(part.material);
  }
  return assets;
}

/// The file's name without its folder, and without each glTF extension that it ends with.
std::string stem_of(std::string_view path) {
  std::string name = os::file_name_of(path);
  do {
    const std::size_t length = name.size() - os::extension_of_path(name).size();
    if (length == 0) break;
    name.resize(length);
  } while (has_gltf_extension(name));
  return name;
}

/// Fills an empty root with a copy of a kit's entities, after adding any `assets`.
class Instantiate final : public Operation {
 public:
  Instantiate(std::shared_ptr<const Import> import, EntityId root, SceneAssets assets)
      : import_(std::move(import)), root_(root), assets_(add_assets(std::move(assets))) {}

  Result<> apply(Scene& scene) override {
    if (Result<> added = assets_->changed() ? assets_->apply(scene) : Result<>(); !added)
      return added;
    scene.set(root_, PieceComponent{});
    if (std::exchange(made_, true)) return scene.restore(std::exchange(removed_, {}));
    const Scene& kit = import_->kit->file.scene;
    std::vector<EntityId> copies(kit.node_count());
    const auto copy_of = [&](NodeNumber node) -> EntityId& {
      return copies[static_cast<std::size_t>(node)];
    };
    for (const EntityId entity : kit.entities()) {
      const EntityId parent = kit.parent(entity);
      copy_of(kit.node(entity)) = copy(entity, parent ? copy_of(kit.node(parent)) : root_, scene);
    }
    for (const EntityId entity : kit.with<DeformComponent>()) {
      DeformComponent deform = *kit.get<DeformComponent>(entity);
      for (NodeNumber& joint : deform.joints) joint = scene.node(copy_of(joint));
      if (std::ranges::count(deform.joints, NodeNumber::None) > 0) deform.joints.clear();
      scene.set(copy_of(kit.node(entity)), std::move(deform));
    }
    return {};
  }

  void revert(Scene& scene) override {
    removed_ = scene.remove(scene.children(root_).to_vector());
    scene.erase<PieceComponent>(root_);
    if (assets_->changed()) assets_->revert(scene);
  }

  // The assets do not count: the scene holds them anyway, and one kit could empty the history.
  std::size_t bytes() const override {
    constexpr std::size_t entity_bytes = 256;
    return sizeof(*this) + import_->kit->file.scene.size() * entity_bytes;
  }

 private:
  EntityId copy(EntityId entity, EntityId parent, Scene& scene) const {
    const Scene& kit = import_->kit->file.scene;
    const EntityId made = scene.create({.name = std::string(kit.name(entity)),
                                        .parent = parent,
                                        .local = kit.local(entity),
                                        .mesh = import_->in_scene(kit.mesh(entity))});
    scene.set(made, OriginComponent{import_, kit.node(entity)});
    const auto bring = [&](const std::type_info& type) {
      std::any value = kit.component(entity, type);
      if (value.has_value()) scene.set_component(made, type, std::move(value));
    };
    bring(typeid(LightComponent));
    bring(typeid(CameraComponent));
    bring(typeid(AnimationComponent));
    bring(typeid(PieceComponent));
    bring(typeid(InvisibleComponent));
    bring(typeid(HelperComponent));
    for (const auto& kind : kit.registry().kinds()) bring(kind->type());
    return made;
  }

  std::shared_ptr<const Import> import_;
  EntityId root_;
  std::unique_ptr<Operation> assets_;
  bool made_ = false;
  RemovedEntities removed_;
};

}  // namespace

std::vector<std::shared_ptr<const Import>> detail::imports_of(EditorSession& session) {
  std::vector<std::shared_ptr<const Import>> held;
  for (const auto& weak : session.attachment<Imports>().all) {
    std::shared_ptr<const Import> import = weak.lock();
    if (import && holds(*session.scene().assets(), *import)) held.push_back(std::move(import));
  }
  return held;
}

Result<Kit> Kit::open(const std::string& path, const LoadOptions& options) {
  Result<Loaded> file = load(path, options);
  if (!file) return fail(file.error());
  if (file->scene.size() == 0) return fail(path + ": there is nothing in it to place");
  const std::string name = os::file_name_of(path);
  detail::DocumentState state = file->document.state();
  try {
    if (state.source->packed_nodes) {
      state.source = std::make_shared<const detail::Source>(detail::with_nodes(*state.source));
      file->document = Document(std::make_shared<detail::DocumentState>(state));
    }
    for (std::string& loss : detail::check_import(*state.source)) {
      file->warnings.push_back(std::move(loss));
    }
  } catch (const detail::Fault& fault) {
    return fail(fmt::format("{}: {}", path, describe(fault, state.source->json)));
  } catch (const std::bad_alloc&) {
    return fail(path + ": there is not enough memory to import it");
  }
  // What becomes of an extension that is not drawn is for the lines about losses to say.
  constexpr std::string_view kept = "; it is kept in the file";
  for (std::string& warning : file->warnings) {
    if (warning.ends_with(kept)) warning.resize(warning.size() - kept.size());
    warning = fmt::format("{}: {}", name, warning);
  }
  const Bounds bounds = file->scene.content_bounds();
  return Kit(std::make_shared<const KitData>(KitData{std::move(*file), stem_of(path), bounds}));
}

std::optional<Kit> Kit::placed_in(EditorSession& session, const std::string& path) {
  const std::optional<os::FileStamp> stamp = os::stamp_of(path);
  if (!stamp) return std::nullopt;
  const auto import = find_import(session, *stamp, os::absolute_path(path).value_or(path));
  return import ? std::optional(Kit(import->kit)) : std::nullopt;
}

const std::string& Kit::name() const { return data_->name; }
const Bounds& Kit::bounds() const { return data_->bounds; }
std::span<const std::string> Kit::warnings() const { return data_->file.warnings; }

Result<EntityId> Kit::place(EditorSession& session, const Trs& local) const {
  const detail::DocumentState& file = data_->file.document.state();
  const std::string name =
      session.attachment<detail::RootNames>().next(session.scene(), data_->name);
  EntityId root;
  bool is_first = false;
  const Result<> placed = session.group("Place " + name, [&]() -> Result<> {
    std::shared_ptr<const Import> import = find_import(session, file.stamp, file.path);
    is_first = !import;
    if (is_first) {
      auto made = std::make_shared<Import>();
      made->kit = data_;
      made->source = file.source;
      made->first_mesh = session.scene().assets()->meshes.size();
      made->first_material = session.scene().assets()->materials.size();
      session.attachment<Imports>().all.push_back(import = made);
    }
    return session.create({.name = name, .local = local}).and_then([&](EntityId entity) {
      root = entity;
      return session.apply({}, std::make_unique<Instantiate>(
                                   import, root, is_first ? assets_of(*import) : SceneAssets()));
    });
  });
  if (!placed) return fail(placed.error());
  for (const std::string& warning : is_first ? warnings() : std::span<const std::string>()) {
    session.log(Severity::Warning, warning);
  }
  return root;
}

}  // namespace zui::gltf
