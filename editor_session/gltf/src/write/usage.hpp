#pragma once

#include <set>
#include <string>
#include <vector>

#include "references.hpp"
#include "source.hpp"

namespace zui::gltf::detail {

/// Finds the items of a document that its scenes use, directly or through others. Animations use
/// nothing but their keys: a channel lasts only as long as what it moves.
class Reach {
 public:
  /// Gives the mesh of a Deferred node, by its number.
  using DeferredMesh = FunctionRef<MeshId(std::size_t)>;

  /// The `deleted` nodes are never reached, and nor is a skin that has one as a joint.
  Reach(Json& root, DeferredMesh deferred_mesh, std::vector<bool> deleted = {});

  /// Reaches an item and all that it uses. An index out of range is passed over.
  void add(Table table, std::size_t index);
  void add_scenes();
  /// Reaches the keys of each channel whose target has been reached, so it comes last.
  void add_animations();
  void add_keys(Json& sampler);

  /// Whether the channel has what it moves, if we can tell.
  bool has_target(const Json& channel) const;
  const Marks& marks() const { return marks_; }

 private:
  void note(Table table, std::size_t index);
  void add_extensions(Json& json);

  Json& root_;
  DeferredMesh deferred_mesh_;
  std::vector<bool> deleted_;
  ByTable<std::span<Json>> tables_;
  Marks marks_;
  std::vector<std::pair<Table, std::size_t>> waiting_;
};

/// The extensions that some value of the document depends on.
std::set<std::string> extensions_in_use(const Json& root);

/// How a file stood when it was opened, as far as collect() must know.
struct Opening {
  /// The items that nothing used, and that are to stay all the same.
  Marks spared{};
  std::set<std::string> extensions{};
};

/// `json` is the json_to_patch() of `source`. With `remove_unused`, an item is spared only if an
/// unknown extension may name it.
Opening opening_of(const Source& source, Json& json, bool remove_unused);
/// The same items, in the form of Source::unused.
Unused unused_on_opening(const Source& source, bool remove_unused = false);

}  // namespace zui::gltf::detail
