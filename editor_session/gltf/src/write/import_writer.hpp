#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <zui/gltf/gltf.hpp>

#include "deduplicator.hpp"
#include "read/accessors.hpp"

namespace zui::gltf::detail {

/// Brings items of another file into a draft as they are first asked for, with all that they refer
/// to. Each function takes an index in that file. Bad references throw a Fault.
class ImportWriter {
 public:
  /// Hears of each material on its way, and may edit it.
  using EditMaterial = std::function<void(Json& material, std::size_t index)>;

  ImportWriter(Draft& draft, Deduplicator& deduplicator, const Source& from,
               EditMaterial edit = {});

  // These give the index in the draft.
  std::size_t mesh(std::size_t index);
  std::size_t material(std::size_t index);

  // These give JSON that refers to the draft in all but its references to nodes and skins.
  Json node(std::size_t index, bool with_mesh);
  Json skin(std::size_t index);
  Json sampler(const Json& animation_sampler);
  /// Any object that refers to nothing, less the extensions that cannot come.
  Json plain(const Json& object);

  /// Where a mesh, material, light or camera that a pointer moves is in the draft, if it has come.
  std::optional<std::size_t> place_of_animated(Table table, std::size_t index) const;

  /// Gives a node the XMP metadata of the file as a whole, unless it has some.
  void describe(Json& node);

  /// What has been left behind so far.
  const std::set<std::string>& losses() const { return losses_; }

 private:
  using Index = std::optional<std::size_t>;
  using ImportItem = Index (ImportWriter::*)(std::size_t);

  Index once(std::string_view table, std::size_t index, ImportItem carry);
  /// Sets `copy[key]` to the draft's index for what `original[key]` names, or else erases it.
  bool refer(const Json& original, Json& copy, std::string_view key, std::string_view table,
             ImportItem carry);
  /// The same for a table within an extension of the document. False if there is no such item.
  bool refer_within(std::string_view extension, std::string_view table, Json& reference);
  void refer_to_variants(Json& primitive);
  void refer_to_accessors(const Json& original, Json& copy);
  void refer_to_textures(Json& holder);
  void vet_extensions(Json& json);
  void declare(std::string_view extension, bool required = false);
  Json primitive(const Json& original);
  const Json& item(std::string_view table, std::size_t index) const;

  /// Whether the view's bytes are in an outside file that may not be copied.
  bool is_withheld(std::size_t view);
  Index point_at_view(std::size_t index);

  std::size_t add_animatable(Table table, Json& array, std::size_t index, Json copy);

  Index import_buffer(std::size_t index);
  Index import_view(std::size_t index);
  Index import_accessor(std::size_t index);
  Index import_image(std::size_t index);
  Index import_sampler(std::size_t index);
  Index import_texture(std::size_t index);
  Index import_material(std::size_t index);
  Index import_mesh(std::size_t index);
  Index import_camera(std::size_t index);
  Index import_light(std::size_t index);

  Draft& draft_;
  Deduplicator& deduplicator_;
  const Source& from_;
  EditMaterial edit_;
  Limits limits_;
  Job job_{limits_, nullptr};
  Accessors accessors_{from_, job_};
  std::vector<std::string> roles_ = view_roles(from_.json);
  std::map<std::pair<std::string_view, std::size_t>, Index> imported_;
  /// By index in the file: each item that an animation moves, and its place once it has come.
  ByTable<std::map<std::size_t, Index>> animated_;
  std::set<std::size_t> shared_positions_;
  std::set<std::string> losses_;
};

/// False for an extension that names things in tables of its own, or may.
bool can_import(std::string_view extension);
/// The line that tells of one that cannot.
std::string lost_extension(std::string_view name);

/// Carries all that a file shows into a draft that is thrown away, so that no later save can fail
/// for its sake. Returns a line for each thing that is left behind.
std::vector<std::string> check_import(const Source& source);

}  // namespace zui::gltf::detail
