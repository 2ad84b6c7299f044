#include "triangles/mesh_writer.hpp"

#include <algorithm>

namespace zui::triangles {

void MeshWriter::begin(PixelVec size, TextureId first_page) {
  window_ = {0, 0, size.x, size.y};
  vertex_count_ = index_count_ = 0;
  commands_.clear();
  starts_.clear();
  use_page(first_page);
}

std::span<const TriangleList> MeshWriter::finish() {
  lists_.clear();
  starts_.push_back({vertex_count_, index_count_, commands_.size()});
  for (std::size_t at = 1; at < starts_.size(); ++at) {
    const Start& from = starts_[at - 1];
    const Start& to = starts_[at];
    lists_.push_back({std::span(vertices_).subspan(from.vertex, to.vertex - from.vertex),
                      std::span(indices_).subspan(from.index, to.index - from.index),
                      std::span(commands_).subspan(from.command, to.command - from.command)});
  }
  return lists_;
}

inline MeshWriter::Room MeshWriter::append(std::size_t vertex_count, std::size_t index_count) {
  const std::size_t vertex_end = vertex_count_ + vertex_count;
  const std::size_t index_end = index_count_ + index_count;
  const bool new_list = starts_.empty() || vertex_end - starts_.back().vertex > max_vertices;
  if (new_list) starts_.push_back({vertex_count_, index_count_, commands_.size()});
  const Start& start = starts_.back();
  if (new_list || commands_.back().texture != texture_) {
    // Triangles are clipped as they are made, so a clip breaks no command.
    commands_.push_back(
        {window_, texture_, static_cast<std::uint32_t>(index_count_ - start.index)});
  }
  commands_.back().index_count += static_cast<std::uint32_t>(index_count);

  if (vertex_end > vertices_.size()) vertices_.resize(vertex_end + vertex_end / 2);
  if (index_end > indices_.size()) indices_.resize(index_end + index_end / 2);
  const Room room{vertices_.data() + vertex_count_, indices_.data() + index_count_,
                  vertex_count_ - start.vertex};
  vertex_count_ = vertex_end;
  index_count_ = index_end;
  return room;
}

void MeshWriter::add(std::span<const TriangleVertex> vertices,
                     std::span<const std::uint16_t> indices) {
  if (indices.empty()) return;
  auto [room, out, first] = append(vertices.size(), indices.size());
  std::ranges::copy(vertices, room);
  for (const std::uint16_t index : indices) *out++ = static_cast<std::uint16_t>(first + index);
}

TriangleVertex* MeshWriter::fan(std::size_t vertex_count) {
  auto [room, out, first] = append(vertex_count, 3 * (vertex_count - 2));
  for (std::size_t last = first + 2; last < first + vertex_count; ++last) {
    *out++ = static_cast<std::uint16_t>(first);
    *out++ = static_cast<std::uint16_t>(last - 1);
    *out++ = static_cast<std::uint16_t>(last);
  }
  return room;
}

void MeshWriter::rect(const PixelRect& rect, Vec2 from, Vec2 to,
                      const std::array<Color, 4>& colors) {
  const Rect edges = rect.as<float>();
  auto [room, out, first] = append(4, 6);
  room[0] = {edges.origin(), from, colors[0]};
  room[1] = {{edges.right(), edges.y}, {to.x, from.y}, colors[1]};
  room[2] = {{edges.right(), edges.bottom()}, to, colors[2]};
  room[3] = {{edges.x, edges.bottom()}, {from.x, to.y}, colors[3]};
  for (const unsigned index : {0U, 1U, 2U, 0U, 2U, 3U}) {
    *out++ = static_cast<std::uint16_t>(first + index);
  }
}

void MeshWriter::fill(const PixelRect& rect, const std::array<Color, 4>& colors) {
  use_any_page();
  this->rect(rect, Atlas::white, Atlas::white, colors);
}

void MeshWriter::piece(const PixelRect& rect, const Place& place, Color color) {
  use_page(place.texture);
  this->rect(rect, place.origin.as<float>() * Atlas::texel,
             (place.origin + rect.size()).as<float>() * Atlas::texel, {color, color, color, color});
}

}  // namespace zui::triangles
