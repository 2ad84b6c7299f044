#include <algorithm>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "import_writer.hpp"

namespace zui::gltf::detail {

bool can_import(std::string_view extension) {
  return support_for(extension) != Support::Unknown && extension != "KHR_xmp" &&
         extension != "EXT_lights_image_based" && !is_meshopt(extension);
}

std::string lost_extension(std::string_view name) {
  if (is_meshopt(name)) return "Its meshopt data is carried over uncompressed";
  return fmt::format("The extension {} is not carried over", in_quotes(name));
}

namespace {

void note_document_losses(const Source& source, std::set<std::string>& losses) {
  for (const Json& used : source.json.items("extensionsUsed")) {
    const std::string& name = *used.as<std::string>();
    if (!can_import(name)) losses.insert(lost_extension(name));
  }
  if (source.scene_names.size() > 1 && source.shown_scene) {
    losses.insert(fmt::format("Of its {} scenes, only {} is carried over",
                              source.scene_names.size(),
                              in_quotes(source.scene_names[*source.shown_scene])));
  }
  const auto has_extras = [](const Json& holder) { return holder.find("extras") != nullptr; };
  if (has_extras(source.json) || std::ranges::any_of(source.json.items("scenes"), has_extras)) {
    losses.insert("The extras of the file itself and of its scenes are not carried over");
  }
  if (!source.other_chunks.empty()) losses.insert("Its extra chunks are not carried over");
}

}  // namespace

std::vector<std::string> check_import(const Source& source) {
  const Source blank;
  Draft draft{.source = blank, .copies_all = true};
  Deduplicator deduplicator(draft);
  ImportWriter importer(draft, deduplicator, source);
  std::set<std::string> losses;
  for (std::size_t node = 0; node < source.shown.size(); ++node) {
    if (source.shown[node]) importer.node(node, true);
  }
  Json piece;
  importer.describe(piece);
  const auto is_shown = [&](const Json& node) { return source.shown[to_size(node)]; };
  const std::span<const Json> skins = source.json.items("skins");
  for (std::size_t skin = 0; skin < skins.size(); ++skin) {
    importer.skin(skin);
    if (std::ranges::all_of(skins[skin].items("joints"), is_shown)) continue;
    losses.insert(
        fmt::format("skins[{}] has joints outside the scene, and is not carried over", skin));
  }
  for (const Json& animation : source.json.items("animations")) {
    importer.plain(animation);
    for (const Json& sampler : animation.items("samplers")) importer.sampler(sampler);
  }
  note_document_losses(source, losses);
  losses.insert(importer.losses().begin(), importer.losses().end());
  return {losses.begin(), losses.end()};
}

}  // namespace zui::gltf::detail
