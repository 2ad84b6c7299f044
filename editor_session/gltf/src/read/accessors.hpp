#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

#include "format/json.hpp"
#include "job.hpp"

namespace zui::gltf::detail {

struct Source;

enum class Component : std::uint16_t {
  Int8 = 5120,
  Uint8 = 5121,
  Int16 = 5122,
  Uint16 = 5123,
  Uint32 = 5125,
  Float = 5126,
};

std::size_t size_of(Component component);

/// Random access to an accessor's elements, which have been checked to lie within their data.
struct Elements {
  const char* data = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;
  Component component = Component::Float;
  /// Components in an element.
  int width = 1;
  bool normalized = false;
  /// Owns `data` when that had to be decoded.
  std::shared_ptr<const std::string> storage{};

  /// Up to four components, and zeros after them.
  glm::vec4 vector(std::size_t element) const;
  /// An element for which holds_indices().
  std::uint32_t index(std::size_t element) const;
  bool holds_indices() const;
};

/// An accessor's type and count, with no data. The stride is that of packed elements, in which each
/// column of a matrix starts on a multiple of four.
Elements read_layout(const Json& accessor);

/// A document's buffer views and accessors. All ranges are checked at once, and data that is
/// compressed or sparse is decoded on first use.
class Accessors {
 public:
  Accessors(const Source& source, Job& job);

  // These take the JSON value that holds the index.
  std::string_view view(const Json& index);
  const Elements& elements(const Json& index);
  /// An accessor's type and count, with no data.
  Elements layout(const Json& index) const;

 private:
  struct View {
    std::size_t length = 0;
    std::size_t stride = 0;
    std::optional<std::string_view> bytes{};
    std::string decoded{};
  };

  void check_range(const Json& range) const;
  std::string_view bytes_of(const Json& range) const;
  void check_fit(const Json& user, const Elements& packed, bool strided) const;
  Elements read(const Json& user, Elements layout, bool strided);
  Elements with_sparse(const Json& sparse, const Elements& base, Elements packed);

  const Source& source_;
  Job& job_;
  std::span<const Json> buffers_json_;
  std::span<const Json> views_json_;
  std::span<const Json> accessors_json_;
  std::vector<View> views_;
  std::vector<std::optional<Elements>> elements_;
};

}  // namespace zui::gltf::detail
