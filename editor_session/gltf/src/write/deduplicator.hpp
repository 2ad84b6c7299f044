#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "draft.hpp"
#include "references.hpp"

namespace zui::gltf::detail {

/// What a buffer view is for. Two views with equal bytes stand in for each other only if these are
/// equal too, since glTF limits which accessors may share a view.
std::vector<std::string> view_roles(const Json& root);

/// Adds items to a draft's tables, unless an equal one is there already. So a file that is imported
/// again, or another that has the same texture, costs nothing more. Bytes must outlive it.
class Deduplicator {
 public:
  explicit Deduplicator(Draft& draft) : draft_(draft) {}

  /// Returns the item's index in the top-level array `table`.
  std::size_t add(std::string_view table, Json item) {
    return add(table, draft_.json[table], item);
  }
  /// The same for an array that is elsewhere.
  std::size_t add(std::string_view table, Json& array, Json& item);
  /// The same for a table that animation pointers reach. An item that one moves is never shared,
  /// however equal it looks at rest.
  std::size_t add_animatable(Table table, Json& array, Json item, bool animated);
  /// `view` gives all but where the bytes are.
  std::size_t add_view(const Json& view, const std::string& role, std::string_view bytes);
  /// An accessor of the document with the same elements, wherever an earlier save has moved them.
  /// `view` and `bytes` are those of the given one.
  std::optional<std::size_t> find_accessor(const Json& accessor, const Json& view,
                                           std::string_view bytes);
  /// place_resources() decides where the bytes go.
  std::size_t add_image(Json json, Resource image);

 private:
  using ByBytes = std::unordered_map<std::string_view, std::size_t>;

  void index_data();

  Draft& draft_;
  std::map<std::string_view, std::unordered_map<std::string, std::size_t>> tables_;
  ByTable<std::optional<std::unordered_map<std::string, std::size_t>>> still_items_;
  bool data_indexed_ = false;
  std::unordered_map<std::string, ByBytes> views_;
  ByBytes images_;

  /// The document's accessors that differ only in their elements.
  struct Alike {
    std::vector<std::size_t> unread{};
    std::unordered_map<std::size_t, std::size_t> by_hash{};
  };
  std::unordered_map<std::string, Alike> accessors_;
};

/// The bytes of a view of `source`, unless they are compressed or missing.
std::optional<std::string_view> plain_bytes(const Source& source, const Json& view);

}  // namespace zui::gltf::detail
