#include <new>
#include <set>

#include <zui/gltf/maintenance.hpp>

#include "format/fields.hpp"
#include "packed_nodes.hpp"
#include "save.hpp"
#include "scene/scene_data.hpp"

namespace zui::gltf {

namespace {

using namespace detail;

/// It belongs to the scene as a whole, so it is a component of no entity.
struct DropsUnusedData {};

class DropUnusedData final : public Operation {
 public:
  Result<> apply(Scene& scene) override {
    drop_unused_data(scene);
    return {};
  }
  void revert(Scene& scene) override {
    zui::detail::SceneData::of(scene).set_sparse(0, typeid(DropsUnusedData), {});
  }
  std::size_t bytes() const override { return sizeof(*this); }
};

/// The bytes of the document and its files, less those of its Deferred nodes.
std::uint64_t saved_size(const Source& source, const Scene& scene, bool remove_unused) {
  Draft draft{.source = source, .json = json_to_patch(source), .remove_unused = remove_unused};
  patch(draft, scene, Collect::Everything);
  std::uint64_t size = 0;
  std::set<std::string_view> files;
  const auto add = [&](std::string_view table, const std::vector<Resource>& resources) {
    for (std::size_t i = 0; i < resources.size(); ++i) {
      const Resource& resource = resources[i];
      if (resource.origin == Resource::Origin::DataUri) {
        draft.json.items(table)[i].erase("uri");
        size += (resource.bytes.size() + 2) / 3 * 4;
      } else if (resource.file.empty() || resource.changed || files.insert(resource.file).second) {
        size += resource.bytes.size();
      }
    }
  };
  add("buffers", draft.buffers);
  add("images", draft.images);
  stream_json(
      draft.json, source.binary ? JsonStyle{.indent = ""} : source.style,
      [](std::size_t) { return Json(); }, [&](std::string_view text) { size += text.size(); });
  return size;
}

}  // namespace

void detail::drop_unused_data(Scene& scene) {
  zui::detail::SceneData::of(scene).set_sparse(0, typeid(DropsUnusedData), DropsUnusedData{});
}

bool detail::drops_unused_data(const Scene& scene) {
  return scene.get<DropsUnusedData>(EntityId()) != nullptr;
}

Result<std::uint64_t> remove_unused_data(EditorSession& session, const Document& document) {
  const Source& source = *document.state().source;
  const auto refusal = [&](const std::string& cause) {
    const std::string message = "The unused data cannot be removed: " + cause;
    session.log(Severity::Error, message);
    return fail(message);
  };
  std::uint64_t kept = 0;
  std::uint64_t removed = 0;
  try {
    kept = saved_size(source, session.edited_scene(), false);
    removed = saved_size(source, session.edited_scene(), true);
  } catch (const Fault& fault) {
    return refusal(fault.cause);
  } catch (const std::bad_alloc&) {
    return refusal("there is not enough memory");
  }
  if (removed >= kept) return 0;
  return session.apply("Remove unused data", std::make_unique<DropUnusedData>()).map([&] {
    return kept - removed;
  });
}

}  // namespace zui::gltf
