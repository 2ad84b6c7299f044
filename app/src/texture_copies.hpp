#pragma once

#include <map>
#include <vector>

#include <zui/render_data/texture.hpp>

namespace zui::detail {

/// The pixels of every texture. A Context sends them once, so another device gets them from here.
class TextureCopies {
 public:
  void apply(TextureUpdate&& update);
  /// The updates that make these textures. It keeps none of them.
  std::vector<TextureUpdate> take();
  /// The same, and it keeps them.
  std::vector<TextureUpdate> all() const { return TextureCopies(*this).take(); }

 private:
  std::map<TextureId, Image> images_;
};

}  // namespace zui::detail
