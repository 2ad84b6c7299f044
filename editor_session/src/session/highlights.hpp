#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/editor_session/scene.hpp>

namespace zui::detail {

/// A snapshot's highlights. The work follows the size of the selection, not of the scene.
class Highlights {
 public:
  /// Highlights the subtrees at `roots`, and that at `active` as the active one.
  void assign(const Scene& scene, std::span<const EntityId> roots, EntityId active,
              std::size_t instance_count);
  std::size_t size() const { return writer_.size(); }
  const ChunkedArray<Highlight>& publish() { return writer_.publish(); }

 private:
  void want(const Scene& scene, EntityId root, Highlight highlight);
  void write(std::span<const std::uint32_t> instances);

  ChunkedArray<Highlight>::Writer writer_;
  std::vector<Highlight> wanted_;
  std::vector<std::uint32_t> lit_;
};

}  // namespace zui::detail
