#include "host_state.hpp"

#include <algorithm>

namespace zui::render_gl {
namespace {

std::vector<gl::Enum> switches_of(const Device& device) {
  const gl::Features& has = device.call.has;
  std::vector<gl::Enum> all{gl::blend,
                            gl::scissor_test,
                            gl::cull_face,
                            gl::depth_test,
                            gl::stencil_test,
                            gl::dither,
                            gl::sample_coverage,
                            gl::sample_alpha_to_coverage,
                            gl::rasterizer_discard};
  if (has.desktop) all.insert(all.end(), {gl::color_logic_op, gl::polygon_smooth});
  if (has.compatibility) all.push_back(gl::polygon_stipple);
  if (has.alpha_to_one) all.push_back(gl::sample_alpha_to_one);
  if (has.alpha_test) all.push_back(gl::alpha_test);
  if (has.primitive_restart) all.push_back(gl::primitive_restart);
  if (has.srgb_switch) all.push_back(gl::framebuffer_srgb);
  if (has.sample_mask) all.push_back(gl::sample_mask);
  if (has.sample_shading) all.push_back(gl::sample_shading);
  for (gl::Index plane = 0; plane < device.clip_distances; ++plane) {
    all.push_back(gl::clip_distance0 + plane);
  }
  return all;
}

std::vector<gl::Enum> pixel_store_of(const gl::Features& has) {
  std::vector<gl::Enum> all{gl::unpack_alignment,   gl::unpack_row_length, gl::unpack_skip_rows,
                            gl::unpack_skip_pixels, gl::pack_alignment,    gl::pack_row_length,
                            gl::pack_skip_rows,     gl::pack_skip_pixels};
  if (has.desktop) all.push_back(gl::unpack_swap_bytes);
  if (has.webgl) {
    all.insert(all.end(), {gl::unpack_flip_y_webgl, gl::unpack_premultiply_alpha_webgl});
  }
  return all;
}

gl::Name name_of(const Device& device, gl::Enum what) {
  return static_cast<gl::Name>(device.integer(what));
}

}  // namespace

ContextState ContextState::read(const Device& device) {
  ContextState state;
  state.read_settings(device);
  state.read_bindings(device);
  return state;
}

void ContextState::read_settings(const Device& device) {
  const gl::Functions& call = device.call;
  for (const gl::Enum what : switches_of(device)) {
    switches_.emplace_back(what, device.is_enabled(what));
  }
  for (const gl::Enum what : pixel_store_of(call.has)) {
    pixel_store_.emplace_back(what, device.integer(what));
  }
  masks_.resize(device.draw_buffers);
  call.get_booleanv(gl::color_writemask, masks_[0].data());
  for (gl::Index buffer = 1; buffer < device.draw_buffers; ++buffer) {
    std::array<gl::Int, 4> mask{};
    call.get_integeri_v(gl::color_writemask, buffer, mask.data());
    std::ranges::transform(mask, masks_[buffer].begin(), [](gl::Int on) { return on != 0; });
  }
  blending_ = {gl::blend_src_rgb,   gl::blend_dst_rgb,      gl::blend_src_alpha,
               gl::blend_dst_alpha, gl::blend_equation_rgb, gl::blend_equation_alpha};
  for (gl::Enum& what : blending_) what = name_of(device, what);
  if (call.has.polygon_mode) {
    std::array<gl::Int, 2> modes{};
    call.get_integerv(gl::polygon_mode, modes.data());
    // A core profile has one mode, and need not write the second.
    polygon_modes_ = {static_cast<gl::Enum>(modes[0]),
                      static_cast<gl::Enum>(modes[call.has.compatibility ? 1 : 0])};
  }
  if (call.has.clip_control) {
    clip_origin_ = name_of(device, gl::clip_origin);
    clip_depth_mode_ = name_of(device, gl::clip_depth_mode);
  }
  pack_buffer_ = name_of(device, gl::pixel_pack_buffer_binding);
  unpack_buffer_ = name_of(device, gl::pixel_unpack_buffer_binding);
}

void ContextState::read_bindings(const Device& device) {
  const gl::Functions& call = device.call;
  call.get_floatv(gl::viewport, viewport_.data());
  call.get_integerv(gl::scissor_box, scissor_.data());
  active_texture_ = name_of(device, gl::active_texture);
  for (gl::Index unit = 0; unit < unit_count; ++unit) {
    call.active_texture(gl::texture0 + unit);
    textures_[unit] = name_of(device, gl::texture_binding_2d);
    samplers_[unit] = name_of(device, gl::sampler_binding);
  }
  program_ = name_of(device, gl::current_program);
  vertex_array_ = name_of(device, gl::vertex_array_binding);
  array_buffer_ = name_of(device, gl::array_buffer_binding);
  read_framebuffer_ = name_of(device, gl::read_framebuffer_binding);
  draw_framebuffer_ = name_of(device, gl::draw_framebuffer_binding);
}

ContextState ContextState::for_drawing() const {
  ContextState state = *this;
  for (auto& [what, on] : state.switches_) on = what == gl::blend || what == gl::scissor_test;
  for (auto& [what, value] : state.pixel_store_) {
    value = what == gl::unpack_alignment || what == gl::pack_alignment ? 1 : 0;
  }
  // The shader has one output, so other attachments would get undefined values.
  std::ranges::fill(state.masks_, Mask{});
  state.masks_[0] = {1, 1, 1, 1};
  state.blending_ = {gl::one,      gl::one_minus_src_alpha,
                     gl::one,      gl::one_minus_src_alpha,
                     gl::func_add, gl::func_add};
  state.polygon_modes_ = {gl::fill, gl::fill};
  state.clip_origin_ = gl::lower_left;
  state.pack_buffer_ = state.unpack_buffer_ = 0;
  return state;
}

void ContextState::apply(const Device& device, const ContextState& before) const {
  const gl::Functions& call = device.call;
  for (std::size_t index = 0; index < switches_.size(); ++index) {
    const auto& [what, on] = switches_[index];
    if (on != before.switches_[index].second) device.set_enabled(what, on);
  }
  for (std::size_t index = 0; index < pixel_store_.size(); ++index) {
    const auto& [what, value] = pixel_store_[index];
    if (value != before.pixel_store_[index].second) call.pixel_storei(what, value);
  }
  if (call.has.hidden_byte_swap) call.pixel_storei(gl::unpack_swap_bytes, 0);
  for (gl::Index buffer = 0; buffer < masks_.size(); ++buffer) {
    const Mask& mask = masks_[buffer];
    if (mask == before.masks_[buffer]) continue;
    if (call.has.indexed_masks) {
      call.color_maski(buffer, mask[0], mask[1], mask[2], mask[3]);
    } else {
      call.color_mask(mask[0], mask[1], mask[2], mask[3]);
    }
  }
  if (blending_ != before.blending_) device.set_blending(blending_);
  if (polygon_modes_ != before.polygon_modes_) {
    call.polygon_mode(gl::front_and_back, polygon_modes_[0]);
    if (polygon_modes_[1] != polygon_modes_[0]) call.polygon_mode(gl::back, polygon_modes_[1]);
  }
  if (clip_origin_ != before.clip_origin_) call.clip_control(clip_origin_, clip_depth_mode_);
  if (pack_buffer_ != before.pack_buffer_) call.bind_buffer(gl::pixel_pack_buffer, pack_buffer_);
  if (unpack_buffer_ != before.unpack_buffer_) {
    call.bind_buffer(gl::pixel_unpack_buffer, unpack_buffer_);
  }
}

void ContextState::restore_bindings(const Device& device) const {
  const gl::Functions& call = device.call;
  device.set_viewport(viewport_);
  device.set_scissor(scissor_);
  for (gl::Index unit = 0; unit < unit_count; ++unit) {
    device.bind_texture(Unit{unit}, textures_[unit]);
    call.bind_sampler(unit, samplers_[unit]);
  }
  call.active_texture(active_texture_);
  // A program that was deleted while in use lasted only until the renderer used another.
  call.use_program(program_ != 0 && call.is_program(program_) != 0 ? program_ : 0);
  call.bind_vertex_array(vertex_array_);
  call.bind_buffer(gl::array_buffer, array_buffer_);
  call.bind_framebuffer(gl::read_framebuffer, read_framebuffer_);
  call.bind_framebuffer(gl::draw_framebuffer, draw_framebuffer_);
}

Target Target::read(const Device& device) {
  Target target{.framebuffer = name_of(device, gl::draw_framebuffer_binding)};
  const gl::Enum attachment = name_of(device, gl::draw_buffer0);
  const auto property = [&](gl::Enum what) {
    gl::Int value = 0;
    device.call.get_framebuffer_attachment_parameteriv(gl::draw_framebuffer, attachment, what,
                                                       &value);
    return static_cast<gl::Enum>(value);
  };
  // With its switch off, an sRGB target stores what it is given.
  const bool may_encode = !device.call.has.srgb_switch;
  if (attachment != 0 && (target.framebuffer != 0 || may_encode) &&
      property(gl::framebuffer_attachment_object_type) != 0) {
    target.linear = property(gl::framebuffer_attachment_component_type) == gl::float_type ||
                    (may_encode && property(gl::framebuffer_attachment_color_encoding) == gl::srgb);
  }
  target.takes_copies = !target.linear && device.integer(gl::sample_buffers) == 0;
  // A copy goes to every draw buffer, whatever its mask.
  for (gl::Index buffer = 1; buffer < device.draw_buffers; ++buffer) {
    target.takes_copies &= device.integer(gl::draw_buffer0 + buffer) == 0;
  }
  return target;
}

}  // namespace zui::render_gl
