#include "save.hpp"

#include <algorithm>
#include <iterator>
#include <new>

#include <fmt/core.h>

#include <zui/base/text.hpp>
#include <zui/gltf/gltf.hpp>

#include "assets.hpp"
#include "credits.hpp"
#include "entities.hpp"
#include "format/container.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "image_files.hpp"
#include "packed_nodes.hpp"
#include "resources.hpp"
#include "rigging.hpp"

namespace zui::gltf {
namespace detail {

void patch(Draft& draft, const Scene& scene, Collect scope) {
  const Source& source = draft.source;
  // Writers hold one table while they add another, which must not move it.
  Json::Object tables;
  tables.reserve(draft.json.members().size() + all_tables.size() + 8);
  std::ranges::move(draft.json.members(), std::back_inserter(tables));
  draft.json = std::move(tables);
  draft.keep_indices = !source.other_chunks.empty() || has_unknown_extension(draft.json);
  draft.remove_unused = draft.remove_unused || drops_unused_data(scene);
  const Opening opening = opening_of(source, draft.json, draft.remove_unused);
  if (const Json* used = source.json.find("extensionsUsed")) draft.used_extensions = *used;
  AssetWriter assets(draft, scene);
  write_entities(draft, scene, assets);
  write_credits(draft, scene, assets);
  const ExtraNodes extra = write_rigging(draft, scene, assets);
  write_lights_and_cameras(draft, scene, extra);
  write_structure(draft, scene, extra);
  gather_notices(draft);
  write_grid(draft, scene.grid());
  if (!draft.used_extensions.items().empty()) draft.json["extensionsUsed"] = draft.used_extensions;
  collect(draft, opening, scope,
          [&](std::size_t node) { return scene.mesh(scene.find(static_cast<NodeNumber>(node))); });
}

void encode(os::FileWriter& file, Draft& draft, const Scene& scene, bool binary,
            std::optional<std::string_view> chunk, FunctionRef<void(float)> advance) {
  const Source& source = draft.source;
  const auto resolve = [&](std::size_t number) {
    if (number % 4096 == 0) {
      advance(static_cast<float>(number) / static_cast<float>(scene.node_count()));
    }
    Json node = deferred_node(draft, scene, number);
    const std::size_t mesh = index_in(node.find("mesh"));
    if (mesh < draft.mesh_places.size() && draft.mesh_places[mesh] != mesh) {
      node["mesh"] = draft.mesh_places[mesh];
    }
    return node;
  };
  const auto append_json = [&] {
    stream_json(draft.json, binary ? JsonStyle{.indent = ""} : source.style, resolve,
                [&](std::string_view text) { file.append(text); });
  };
  if (binary) return write_glb(file, append_json, {true, {}, chunk, source.other_chunks});
  if (!source.other_chunks.empty()) {
    draft.warnings.emplace_back("A .gltf file has no place for the extra chunks of the .glb file");
  }
  append_json();
}

}  // namespace detail

namespace {

using namespace detail;

struct SaveTarget {
  std::string path;
  bool is_same_file = false;
  bool binary = false;
};

SaveTarget target_for(const Document& document, const std::string& path) {
  const Result<std::string> target = os::absolute_path(path);
  if (!target) refuse(target.error().message);
  const bool same_file = os::follow_links(*target).value_or(*target) ==
                         os::follow_links(document.path()).value_or(document.path());
  if (!same_file && !has_gltf_extension(path)) refuse("the name must end in .gltf or .glb");
  return {*target, same_file,
          has_gltf_extension(path) ? lower_case(os::extension_of_path(path)) == ".glb"
                                   : document.state().source->binary};
}

Draft blank_draft(const DocumentState& state) {
  return {.source = *state.source,
          .json = json_to_patch(*state.source),
          .copied = state.copied_outside};
}

/// The withheld files, less those that the document there points at already.
std::vector<std::string> newly_withheld(const Draft& draft, const DocumentState& before,
                                        const SaveTarget& target) {
  std::vector<std::string> files(draft.withheld.begin(), draft.withheld.end());
  std::erase_if(files, [&](const std::string& file) {
    return target.is_same_file && before.withheld_outside.contains(file);
  });
  return files;
}

std::vector<std::string> files_now_unused(const DocumentState& before,
                                          const std::set<std::string>& in_use) {
  std::set<std::string> files = before.files.value_or(std::set<std::string>());
  if (!before.files) {
    const ImageFiles moved = image_files_of(before);
    const bool at_home = before.path == before.source->path;
    for (const Resource& buffer : before.source->buffers) {
      if (at_home && !buffer.imported) files.insert(buffer.file);
    }
    for (const Resource& image : before.source->images) {
      if ((at_home && !image.imported) || moved.contains(image.file))
        files.insert(file_of(image, moved));
    }
  }
  std::erase_if(files,
                [&](const auto& file) { return in_use.contains(file) || !os::stamp_of(file); });
  return {files.begin(), files.end()};
}

/// As they are seen from the document, in quotes.
std::string list_of(std::span<const std::string> files, const SaveTarget& target) {
  std::string text;
  for (const std::string& file : files) {
    if (!text.empty()) text += ", ";
    text += in_quotes(os::relative_path(os::folder_of(target.path), file));
  }
  return text;
}

Saved report(Draft& draft, const DocumentState& before, const DocumentState& after,
             const SaveTarget& target) {
  Saved saved{.warnings = std::move(draft.warnings),
              .outside_files = {draft.withheld.begin(), draft.withheld.end()}};
  if (const auto files = newly_withheld(draft, before, target); !files.empty()) {
    saved.warnings.push_back(fmt::format(
        "Files from outside the folder were not copied, so the saved file points at them: {}",
        list_of(files, target)));
  }
  if (target.is_same_file) saved.unused_files = files_now_unused(before, *after.files);
  if (!saved.unused_files.empty()) {
    saved.warnings.push_back(
        fmt::format("These files are now unused, and are left in case others need them: {}",
                    list_of(saved.unused_files, target)));
  }
  return saved;
}

Saved write(Draft& draft, Document& document, const Scene& scene, const std::string& path,
            const SaveOptions& options) {
  const auto advance = [&](float fraction) {
    if (options.progress) options.progress->fraction = fraction;
  };
  const DocumentState& before = document.state();
  const SaveTarget target = target_for(document, path);
  if (target.is_same_file && !options.overwrite_changed && document.changed_on_disk()) {
    refuse("another program has changed the file");
  }
  advance(0.1F);
  draft.copies_all = options.copy_outside_files;
  draft.image_files = image_files_of(before);
  for (Resource& image : draft.images) image = as_on_disk(std::move(image), *draft.image_files);
  patch(draft, scene, Collect::Everything);
  advance(0.3F);
  os::NewFiles files;
  PlacedResources placed = place_resources(draft, before, target.path, target.binary, &files);
  advance(0.4F);
  const Result<os::FileStamp> stamp = os::replace_file(target.path, [&](os::FileWriter& file) {
    encode(file, draft, scene, target.binary, placed.chunk,
           [&](float part) { advance(0.4F + 0.5F * part); });
    advance(0.9F);
  });
  if (!stamp) refuse(stamp.error().message);
  files.keep();

  DocumentState after{.source = before.source,
                      .path = target.path,
                      .stamp = *stamp,
                      .files = std::move(placed.files),
                      .copied_outside = draft.copied,
                      .withheld_outside = draft.withheld};
  set_image_files(after, std::move(placed.image_files));
  Saved saved = report(draft, before, after, target);
  document = Document(std::make_shared<DocumentState>(std::move(after)));
  advance(1);
  return saved;
}

/// False where a save surely has nothing to ask, which spares a large scene a trial save.
bool may_ask(const DocumentState& state, const Scene& scene, const SaveTarget& target) {
  const auto is_undecided = [&](const Resource& resource) {
    return resource.outside && !state.copied_outside.contains(resource.file) &&
           !(target.is_same_file && state.withheld_outside.contains(resource.file));
  };
  const Source& source = *state.source;
  const bool at_home =
      os::folder_of(target.path) == source.folder && target.binary == source.binary;
  const auto would_move = [&](const Resource& image) {
    return is_undecided(image) && (!at_home || image.imported || image.changed);
  };
  return std::ranges::any_of(source.buffers, is_undecided) ||
         std::ranges::any_of(source.images, would_move) ||
         std::ranges::any_of(imports_in(scene), [&](const Import* import) {
           return std::ranges::any_of(import->source->buffers, is_undecided) ||
                  std::ranges::any_of(import->source->images, is_undecided);
         });
}

}  // namespace

Result<Saved> save(Document& document, const Scene& scene, const std::string& path,
                   const SaveOptions& options) {
  try {
    const std::shared_ptr<const Source> source = document.state().source;
    if (source->packed_nodes) os::release_free_memory();
    Draft draft = blank_draft(document.state());
    Saved saved;
    try {
      saved = write(draft, document, scene, path, options);
    } catch (const Fault& fault) {
      return fail(fmt::format("{}: not saved: {}", path, describe(fault, draft.json)));
    }
    if (source->packed_nodes) {
      draft.json = Json();
      os::release_free_memory();
    }
    return saved;
  } catch (const std::bad_alloc&) {
    return fail(fmt::format("{}: not saved: there is not enough memory", path));
  }
}

std::vector<std::string> outside_files(const Document& document, const Scene& scene,
                                       const std::string& path) {
  const DocumentState& state = document.state();
  // Whatever stops this stops the save too, which then says why.
  try {
    const SaveTarget target = target_for(document, path);
    if (!may_ask(state, scene, target)) return {};
    Draft draft = blank_draft(state);
    patch(draft, scene, Collect::Everything);
    place_resources(draft, state, target.path, target.binary, nullptr);
    return newly_withheld(draft, state, target);
  } catch (const Fault&) {
    return {};
  } catch (const std::bad_alloc&) {
    return {};
  }
}

}  // namespace zui::gltf
