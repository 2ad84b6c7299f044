#include "ui_drawer.hpp"

#include <algorithm>
#include <cstddef>

#include <zui/render_data/detail/ui_features.hpp>

namespace zui::render_gl {
namespace {

// As in ui.glsl. A row is narrower than the 2,048 texels that every device allows.
constexpr gl::Int shapes_per_row = 256;
constexpr gl::Int texels_per_shape = sizeof(Shape) / 16;

constexpr gl::Index rect_attribute = 0;
constexpr gl::Index color_attribute = 1;
constexpr gl::Index data_attribute = 2;

constexpr std::uint32_t on_a_gpu = detail::draws_everything | detail::passes_quads;

void set_filter(const Device& device, const Object& sampler, gl::Enum filter) {
  device.call.sampler_parameteri(sampler.name(), gl::texture_min_filter, filter);
  device.call.sampler_parameteri(sampler.name(), gl::texture_mag_filter, filter);
  device.call.sampler_parameteri(sampler.name(), gl::texture_wrap_s, gl::clamp_to_edge);
  device.call.sampler_parameteri(sampler.name(), gl::texture_wrap_t, gl::clamp_to_edge);
}

}  // namespace

UiDrawer::UiDrawer(Device& device)
    : textures(device),
      device_(device),
      programs_(device),
      vertex_array_(device.call.gen_vertex_arrays, device.call.delete_vertex_arrays),
      quad_buffer_(device.call.gen_buffers, device.call.delete_buffers),
      shape_texture_(device.call.gen_textures, device.call.delete_textures),
      nearest_sampler_(device.call.gen_samplers, device.call.delete_samplers),
      linear_sampler_(device.call.gen_samplers, device.call.delete_samplers) {
  set_filter(device, nearest_sampler_, gl::nearest);
  set_filter(device, linear_sampler_, gl::linear);
  device.call.bind_vertex_array(vertex_array_.name());
  for (const gl::Index attribute : {rect_attribute, color_attribute, data_attribute}) {
    device.call.enable_vertex_attrib_array(attribute);
    device.call.vertex_attrib_divisor(attribute, 1);
  }
}

Result<> UiDrawer::prepare() {
  return programs_.use(device_.software ? detail::draws_boxes : on_a_gpu).map([](const Program&) {
  });
}

void UiDrawer::set_scissor(PixelRect area, PixelVec size) const {
  device_.set_scissor({area.x, size.y - area.bottom(), area.width, area.height});
}

void UiDrawer::clear(const DrawList& ui, const Damage& areas, bool linear_target) const {
  const std::array<float, 4> color = detail::clear_color(ui.background, linear_target);
  for (const PixelRect& area : areas) {
    set_scissor(area, ui.size);
    device_.call.clear_bufferfv(gl::color, 0, color.data());
  }
}

// A CPU runs every branch of a shader for every pixel, so there a run also ends where a leaner
// program will do.
void UiDrawer::gather(const DrawList& ui, PixelRect area) {
  for (const Batch& batch : ui.batches) {
    const std::size_t first = std::min<std::size_t>(batch.first_quad, ui.quads.size());
    const std::size_t count = std::min<std::size_t>(batch.quad_count, ui.quads.size() - first);
    const std::size_t earlier_runs = runs_.size();
    for (const Quad& quad : std::span(ui.quads).subspan(first, count)) {
      if (area.intersect({quad.x, quad.y, quad.width, quad.height}).empty()) continue;
      const std::uint32_t kinds = device_.software ? detail::kinds_for(quad, ui) : on_a_gpu;
      if (runs_.size() == earlier_runs || runs_.back().kinds != kinds) {
        runs_.push_back({quads_.size(), 0, kinds, batch.image, area});
      }
      ++runs_.back().count;
      quads_.push_back(quad);
    }
  }
}

gl::Int UiDrawer::upload_shapes(std::span<const Shape> shapes) {
  static constexpr Shape none{};
  if (shapes.empty()) shapes = {&none, 1};
  const std::size_t most = static_cast<std::size_t>(device_.max_side) * shapes_per_row;
  if (shapes.size() > most) {
    device_.warn("the UI has more shapes than the device's limit of " + std::to_string(most));
  }
  const auto count = static_cast<gl::Int>(std::min(shapes.size(), most));
  const gl::Int full_rows = count / shapes_per_row;
  const gl::Int left_over = count % shapes_per_row;
  device_.bind_texture(Unit::Shapes, shape_texture_.name());
  if (count > shape_rows_ * shapes_per_row) {
    shape_rows_ = std::min(2 * full_rows + 1, device_.max_side);
    device_.call.tex_image_2d(gl::texture_2d, 0, gl::rgba32ui, shapes_per_row * texels_per_shape,
                              shape_rows_, 0, gl::rgba_integer, gl::unsigned_int, nullptr);
  }
  const auto write = [&](gl::Int row, gl::Int columns, gl::Int rows) {
    device_.call.tex_sub_image_2d(gl::texture_2d, 0, 0, row, columns * texels_per_shape, rows,
                                  gl::rgba_integer, gl::unsigned_int,
                                  &shapes[static_cast<std::size_t>(row) * shapes_per_row]);
  };
  if (full_rows > 0) write(0, shapes_per_row, full_rows);
  if (left_over > 0) write(full_rows, left_over, 1);
  device_.stats.streamed_bytes += static_cast<std::size_t>(count) * sizeof(Shape);
  return count;
}

// These versions of OpenGL cannot start a draw at a given instance.
void UiDrawer::point_at_quad(std::size_t first) const {
  const auto at = [first](std::size_t member) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    return reinterpret_cast<const void*>(first * sizeof(Quad) + member);
  };
  const gl::Functions& call = device_.call;
  constexpr gl::Int stride = sizeof(Quad);
  call.vertex_attrib_i_pointer(rect_attribute, 4, gl::unsigned_short, stride, at(0));
  call.vertex_attrib_pointer(color_attribute, 4, gl::unsigned_byte, 1, stride,
                             at(offsetof(Quad, color)));
  call.vertex_attrib_i_pointer(data_attribute, 1, gl::unsigned_int, stride,
                               at(offsetof(Quad, data)));
}

Result<> UiDrawer::draw(const DrawList& ui, const Damage& areas, bool linear_target) {
  quads_.clear();
  runs_.clear();
  for (const PixelRect& area : areas) gather(ui, area);
  if (runs_.empty()) return {};

  const gl::Functions& call = device_.call;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(quads_));
  call.bind_vertex_array(vertex_array_.name());
  call.bind_buffer(gl::array_buffer, quad_buffer_.name());
  call.buffer_data(gl::array_buffer, std::ssize(bytes), bytes.data(), gl::stream_draw);
  device_.stats.streamed_bytes += bytes.size();
  const gl::Int shape_count = upload_shapes(ui.shapes);
  device_.bind_texture(Unit::GlyphAtlas, textures.find(ui.glyph_atlas).texture);
  device_.bind_texture(Unit::ColorAtlas, textures.find(ui.color_glyph_atlas).texture);
  for (gl::Index unit = 0; unit < unit_count; ++unit) {
    call.bind_sampler(unit,
                      (Unit{unit} == Unit::Image ? linear_sampler_ : nearest_sampler_).name());
  }
  const Vec2 size = ui.size.as<float>();
  device_.set_viewport({0, 0, size.x, size.y});

  for (const Run& run : runs_) {
    const SampledImage image = textures.find(run.image);
    const bool linear_image = image.linear && (run.kinds & detail::draws_images) != 0;
    const Result<Program> program =
        programs_.use(run.kinds | (linear_target ? detail::linear_target : 0) |
                      (linear_image ? detail::linear_image : 0));
    if (!program) return fail(program.error());
    call.uniform_2f(program->target_size, size.x, size.y);
    call.uniform_1i(program->shape_count, shape_count);
    call.uniform_1i(program->image_bottom_up, image.bottom_up ? 1 : 0);
    call.uniform_1i(program->image_is_coverage, image.coverage ? 1 : 0);
    device_.bind_texture(Unit::Image, image.texture);
    set_scissor(run.area, ui.size);
    point_at_quad(run.first);
    call.draw_arrays_instanced(gl::triangle_strip, 0, 4, run.count);
    ++device_.stats.draw_calls;
  }
  return {};
}

}  // namespace zui::render_gl
