#include <new>
#include <set>

#include <fmt/core.h>

#include <zui/gltf/gltf.hpp>

#include "format/container.hpp"
#include "format/extensions.hpp"
#include "format/extras.hpp"
#include "format/fields.hpp"
#include "materials.hpp"
#include "meshes.hpp"
#include "nodes.hpp"
#include "packed_nodes.hpp"
#include "resources.hpp"
#include "rigging.hpp"
#include "stated_sizes.hpp"

namespace zui::gltf {
namespace {

using namespace detail;

/// Fills in the source's JSON, and returns the buffer chunk if there is one.
Resource parse_file(std::string bytes, Source& source, const Limits& limits, Job& job) {
  const auto storage = std::make_shared<const std::string>(std::move(bytes));
  const Container container = split_container(*storage);
  Result<Json> json =
      parse_json(container.json, {limits.json_depth, limits.nodes}, [&](std::size_t size) {
        job.check_cancel();
        job.admit_memory(source.json, size);
      });
  if (!json) refuse(json.error().message);
  source.json = std::move(*json);
  source.binary = container.binary;
  source.other_chunks = container.other_chunks;
  if (!container.binary) source.style = detect_style(container.json);
  if (!container.buffer) return {};
  return {Resource::Origin::Chunk, storage, *container.buffer};
}

void check_version(const Json& root) {
  const Json* asset = root.find("asset");
  const Json* version = asset ? asset->find("version") : nullptr;
  if (!version) refuse("this is not a glTF file: it has no asset.version");
  const std::string text =
      version->number() ? write_json(*version, {}) : std::string(text_at(*asset, "version"));
  const std::string_view major = std::string_view(text).substr(0, text.find_first_of(".\n"));
  if (major == "1") refuse(*version, "this is glTF 1.0; only glTF 2 can be read");
  if (major != "2")
    refuse(*version, fmt::format("is {}; only glTF 2 can be read", in_quotes(text)));
  if (const std::string_view least = text_at(*asset, "minVersion", "2.0"); least != "2.0") {
    refuse(*asset->find("minVersion"),
           fmt::format("is {}; only glTF 2.0 can be read", in_quotes(least)));
  }
}

void warn_of_extensions(const Json& root, Job& job) {
  std::set<std::string_view> named;
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    for (const Json& item : array_at(root, list)) {
      const auto* name = item.as<std::string>();
      if (!name) refuse(item, "must be a string");
      if (support_for(*name) == Support::Full || !named.insert(*name).second) continue;
      job.warn(fmt::format("The extension {} is {}; it is kept in the file", in_quotes(*name),
                           *name == transmission_extension ? "only approximated" : "not drawn"));
    }
  }
}

/// An extension that we do not know may well be why the file makes no sense.
std::string blame_extensions(const Json& root) {
  std::string names;
  for (const Json& item : root.items("extensionsRequired")) {
    const auto* name = item.as<std::string>();
    if (!name || support_for(*name) != Support::Unknown || names.size() > 400) continue;
    names += (names.empty() ? "" : ", ") + in_quotes(*name);
  }
  return names.empty() ? names
                       : fmt::format("; the file requires {}, which ZUI cannot read", names);
}

void find_credits(Source& source) {
  const std::span<const Json> nodes = source.json.items("nodes");
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (find_extra(nodes[node], "credits")) source.credited.push_back(node);
  }
}

Loaded load_into(const std::shared_ptr<Source>& source, const std::string& path,
                 const LoadOptions& options) {
  Job job(options.limits, options.progress);
  job.begin_stage(0.2F);
  Result<os::FileContents> file = os::read_file(
      path, [&](std::uint64_t size) { job.admit_file(source->json, size); },
      [&] { job.check_cancel(); });
  if (!file) refuse(file.error().message);
  source->path = os::absolute_path(path).value_or(path);
  source->registry = options.registry;
  source->image_side = options.limits.image_side;
  const Resource chunk = parse_file(std::move(file->bytes), *source, options.limits, job);
  check_version(source->json);
  warn_of_extensions(source->json, job);
  read_hierarchy(*source, options.scene, job);

  job.begin_stage(0.3F);
  read_resources(*source, chunk, job);
  Accessors accessors(*source, job);
  check_stated_sizes(*source, accessors, job);
  auto assets = std::make_shared<SceneAssets>();
  job.begin_stage(0.5F);
  assets->meshes = read_meshes(*source, accessors, job);
  job.begin_stage(0.9F);
  assets->materials = read_materials(*source, accessors, job);
  source->assets = std::move(assets);
  job.begin_stage(1);
  Scene scene = build_scene(*source, job);
  read_rigging(*source, scene, accessors, job);
  job.begin_stage(1);
  find_credits(*source);
  pack_nodes(*source);

  const DocumentState state{.source = source, .path = source->path, .stamp = file->stamp};
  return {std::move(scene), Document(std::make_shared<DocumentState>(state)), job.take_warnings()};
}

}  // namespace

Result<Loaded> load(const std::string& path, const LoadOptions& options) {
  const auto source = std::make_shared<Source>();
  try {
    return load_into(source, path, options);
  } catch (const Fault& fault) {
    return fail(fmt::format("{}: {}{}", path, describe(fault, source->json),
                            fault.where ? blame_extensions(source->json) : ""));
  } catch (const std::bad_alloc&) {
    return fail(fmt::format("{}: there is not enough memory to open it", path));
  } catch (const std::exception& error) {
    return fail(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace zui::gltf
