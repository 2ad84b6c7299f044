#include <new>

#include <fmt/core.h>

#include <zui/gltf/gltf.hpp>

#include "assets.hpp"
#include "entities.hpp"
#include "format/container.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/uri.hpp"
#include "packed_nodes.hpp"
#include "resources.hpp"

namespace zui::gltf {
namespace {

using namespace detail;

void patch(Draft& draft, const Scene& scene) {
  const Source& source = draft.source;
  draft.keep_indices = !source.other_chunks.empty() || has_unknown_extension(draft.json);
  if (const Json* used = source.json.find("extensionsUsed")) draft.used_extensions = *used;
  AssetWriter assets(draft, scene);
  write_entities(draft, scene, assets);
  write_rigging(draft, scene, assets);
  write_lights_and_cameras(draft, scene);
  write_structure(draft, scene);
  write_grid(draft, scene.grid());
  if (!draft.used_extensions.items().empty()) draft.json["extensionsUsed"] = draft.used_extensions;
}

void encode(FileWriter& file, Draft& draft, const Scene& scene, const PlacedResources& placed,
            bool binary) {
  const Source& source = draft.source;
  const auto append_json = [&] {
    stream_json(
        draft.json, binary ? JsonStyle{.indent = ""} : source.style,
        [&](std::size_t node) { return deferred_node(draft, scene, node); },
        [&](std::string_view text) { file.append(text); });
  };
  if (binary) return write_glb(file, append_json, {true, {}, placed.chunk, source.other_chunks});
  if (!source.other_chunks.empty()) {
    draft.warnings.emplace_back("A .gltf file has no place for the extra chunks of the .glb file");
  }
  append_json();
}

DocumentState write(Draft& draft, const Document& document, const Scene& scene,
                    const std::string& path, const SaveOptions& options) {
  const Result<std::string> target = absolute_path(path);
  if (!target) refuse(target.error().message);
  const bool same_file = follow_links(*target).value_or(*target) ==
                         follow_links(document.path()).value_or(document.path());
  if (!same_file && !has_gltf_extension(path)) refuse("the name must end in .gltf or .glb");
  if (same_file && !options.overwrite_changed && document.changed_on_disk()) {
    refuse("another program has changed the file");
  }
  const bool binary = has_gltf_extension(path)
                          ? equal_ignoring_case(extension_of_path(path), ".glb")
                          : draft.source.binary;

  patch(draft, scene);
  NewFiles files;
  PlacedResources placed = place_resources(draft, document.state(), *target, binary, files);
  const Result<FileStamp> stamp =
      replace_file(*target, [&](FileWriter& file) { encode(file, draft, scene, placed, binary); });
  if (!stamp) refuse(stamp.error().message);
  files.keep();
  return {document.state().source, *target, *stamp, std::move(placed.image_paths)};
}

}  // namespace

Result<Saved> save(Document& document, const Scene& scene, const std::string& path,
                   const SaveOptions& options) {
  try {
    const std::shared_ptr<const Source> source = document.state().source;
    if (source->packed_nodes) release_free_memory();
    Draft draft{.source = *source, .json = json_to_patch(*source)};
    try {
      document =
          Document(std::make_shared<DocumentState>(write(draft, document, scene, path, options)));
    } catch (const Fault& fault) {
      return fail(fmt::format("{}: not saved: {}", path, describe(fault, draft.json)));
    }
    if (source->packed_nodes) {
      draft.json = Json();
      release_free_memory();
    }
    return Saved{std::move(draft.warnings)};
  } catch (const std::bad_alloc&) {
    return fail(fmt::format("{}: not saved: there is not enough memory", path));
  }
}

}  // namespace zui::gltf
