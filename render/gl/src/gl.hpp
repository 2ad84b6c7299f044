#pragma once

// The part of OpenGL that the renderer uses, so that it needs no OpenGL header or library. Each
// name is the specification's, in snake case.

#include <cstddef>
#include <cstdint>
#include <string>

#include <zui/base/function_ref.hpp>

namespace zui::render_gl::gl {

using Enum = std::uint32_t;
using Name = std::uint32_t;
using Index = std::uint32_t;
using Int = std::int32_t;
using Bool = std::uint8_t;

inline constexpr Enum renderer = 0x1F01, version = 0x1F02, extensions = 0x1F03;
inline constexpr Enum num_extensions = 0x821D, context_profile_mask = 0x9126;
inline constexpr Enum max_texture_size = 0x0D33, max_viewport_dims = 0x0D3A;
inline constexpr Enum max_draw_buffers = 0x8824, max_clip_distances = 0x0D32;

inline constexpr Enum blend = 0x0BE2, scissor_test = 0x0C11, cull_face = 0x0B44, dither = 0x0BD0;
inline constexpr Enum depth_test = 0x0B71, stencil_test = 0x0B90, rasterizer_discard = 0x8C89;
inline constexpr Enum sample_alpha_to_coverage = 0x809E, sample_alpha_to_one = 0x809F;
inline constexpr Enum sample_coverage = 0x80A0, sample_mask = 0x8E51, sample_shading = 0x8C36;
inline constexpr Enum framebuffer_srgb = 0x8DB9, color_logic_op = 0x0BF2, clip_distance0 = 0x3000;
inline constexpr Enum polygon_smooth = 0x0B41, polygon_stipple = 0x0B42, alpha_test = 0x0BC0;
inline constexpr Enum primitive_restart = 0x8F9D;

inline constexpr Enum viewport = 0x0BA2, scissor_box = 0x0C10, color_writemask = 0x0C23;
inline constexpr Enum blend_dst_rgb = 0x80C8, blend_src_rgb = 0x80C9, blend_dst_alpha = 0x80CA;
inline constexpr Enum blend_src_alpha = 0x80CB, blend_equation_rgb = 0x8009;
inline constexpr Enum blend_equation_alpha = 0x883D, func_add = 0x8006;
inline constexpr Enum one = 1, one_minus_src_alpha = 0x0303;
inline constexpr Enum polygon_mode = 0x0B40, fill = 0x1B02;
inline constexpr Enum front = 0x0404, back = 0x0405, front_and_back = 0x0408;
inline constexpr Enum clip_origin = 0x935C, clip_depth_mode = 0x935D, lower_left = 0x8CA1;

inline constexpr Enum unpack_swap_bytes = 0x0CF0, unpack_row_length = 0x0CF2;
inline constexpr Enum unpack_skip_rows = 0x0CF3, unpack_skip_pixels = 0x0CF4;
inline constexpr Enum unpack_alignment = 0x0CF5, pack_row_length = 0x0D02, pack_skip_rows = 0x0D03;
inline constexpr Enum pack_skip_pixels = 0x0D04, pack_alignment = 0x0D05;
inline constexpr Enum unpack_flip_y_webgl = 0x9240, unpack_premultiply_alpha_webgl = 0x9241;

inline constexpr Enum array_buffer = 0x8892, array_buffer_binding = 0x8894, stream_draw = 0x88E0;
inline constexpr Enum pixel_pack_buffer = 0x88EB, pixel_pack_buffer_binding = 0x88ED;
inline constexpr Enum pixel_unpack_buffer = 0x88EC, pixel_unpack_buffer_binding = 0x88EF;
inline constexpr Enum vertex_array_binding = 0x85B5, triangle_strip = 5;
inline constexpr Enum unsigned_byte = 0x1401, unsigned_short = 0x1403, unsigned_int = 0x1405;
inline constexpr Enum float_type = 0x1406;

inline constexpr Enum texture_2d = 0x0DE1, texture_binding_2d = 0x8069, sampler_binding = 0x8919;
inline constexpr Enum texture0 = 0x84C0, active_texture = 0x84E0;
inline constexpr Enum texture_mag_filter = 0x2800, texture_min_filter = 0x2801;
inline constexpr Enum texture_wrap_s = 0x2802, texture_wrap_t = 0x2803, clamp_to_edge = 0x812F;
inline constexpr Enum nearest = 0x2600, linear = 0x2601;
inline constexpr Enum red = 0x1903, r8 = 0x8229, rgba = 0x1908, rgba8 = 0x8058;
inline constexpr Enum rgba_integer = 0x8D99, rgba32ui = 0x8D70;

inline constexpr Enum read_framebuffer = 0x8CA8, read_framebuffer_binding = 0x8CAA;
inline constexpr Enum draw_framebuffer = 0x8CA9, draw_framebuffer_binding = 0x8CA6;
inline constexpr Enum color_attachment0 = 0x8CE0, draw_buffer0 = 0x8825, sample_buffers = 0x80A8;
inline constexpr Enum framebuffer_attachment_color_encoding = 0x8210, srgb = 0x8C40;
inline constexpr Enum framebuffer_attachment_component_type = 0x8211;
inline constexpr Enum framebuffer_attachment_object_type = 0x8CD0, framebuffer_complete = 0x8CD5;
inline constexpr Enum color = 0x1800, color_buffer_bit = 0x4000;

inline constexpr Enum fragment_shader = 0x8B30, vertex_shader = 0x8B31;
inline constexpr Enum link_status = 0x8B82, current_program = 0x8B8D;

using Address = void (*)();
/// What ends the names of a feature's functions: "" or as in "ARB". Null if the feature is absent.
using Suffix = const char*;

/// Finds functions while a table of them is made.
struct Loader {
  FunctionRef<Address(const char*)> load;
  /// The first that was not found.
  std::string missing{};
};

template <class Signature>
class Function;

template <class R, class... Args>
class Function<R(Args...)> {
 public:
  Function(Loader* loader, const char* name, Suffix suffix = "") {
    if (suffix == nullptr) return;
    const std::string whole_name = std::string(name) + suffix;
    address_ = loader->load(whole_name.c_str());
    if (address_ == nullptr && loader->missing.empty()) loader->missing = whole_name;
  }

#ifdef _WIN32
  using Pointer = R(__stdcall*)(Args...);
#else
  using Pointer = R (*)(Args...);
#endif
  R operator()(Args... args) const { return reinterpret_cast<Pointer>(address_)(args...); }
  explicit operator bool() const { return address_ != nullptr; }

 private:
  Address address_ = nullptr;
};

/// What a context has beyond the part that OpenGL 3.3 and OpenGL ES 3.0 share.
struct Features {
  bool desktop = false;
  bool compatibility = false;
  bool webgl = false;
  /// A colour mask and a blend switch for each draw buffer.
  Suffix indexed_masks = nullptr;
  Suffix indexed_blending = nullptr;
  Suffix indexed_viewports = nullptr;
  Suffix clip_control = nullptr;
  Suffix polygon_mode = nullptr;
  bool alpha_to_one = false;
  bool alpha_test = false;
  bool primitive_restart = false;
  /// GL_UNPACK_SWAP_BYTES can be set, but not read.
  bool hidden_byte_swap = false;
  bool clip_distances = false;
  bool srgb_switch = false;
  bool sample_mask = false;
  bool sample_shading = false;
};

struct Functions {
  /// Only while the functions below are found.
  Loader* from;
  Features has;

  Function<Enum()> get_error{from, "glGetError"};
  Function<void(Enum, Int*)> get_integerv{from, "glGetIntegerv"};
  Function<void(Enum, float*)> get_floatv{from, "glGetFloatv"};
  Function<void(Enum, Bool*)> get_booleanv{from, "glGetBooleanv"};
  Function<Bool(Enum)> is_enabled{from, "glIsEnabled"};
  Function<void(Enum)> enable{from, "glEnable"};
  Function<void(Enum)> disable{from, "glDisable"};
  Function<void(Int, Int, Int, Int)> viewport{from, "glViewport"};
  Function<void(Int, Int, Int, Int)> scissor{from, "glScissor"};
  Function<void(Bool, Bool, Bool, Bool)> color_mask{from, "glColorMask"};
  Function<void(Enum, Enum)> blend_equation_separate{from, "glBlendEquationSeparate"};
  Function<void(Enum, Enum, Enum, Enum)> blend_func_separate{from, "glBlendFuncSeparate"};
  Function<void(Enum, Int)> pixel_storei{from, "glPixelStorei"};

  Function<void(Enum, Enum)> polygon_mode{from, "glPolygonMode", has.polygon_mode};
  Function<void(Enum, Enum)> clip_control{from, "glClipControl", has.clip_control};
  Function<Bool(Enum, Index)> is_enabledi{from, "glIsEnabledi", has.indexed_masks};
  Function<void(Enum, Index)> enablei{from, "glEnablei", has.indexed_masks};
  Function<void(Enum, Index)> disablei{from, "glDisablei", has.indexed_masks};
  Function<void(Enum, Index, Int*)> get_integeri_v{from, "glGetIntegeri_v"};
  Function<void(Index, Bool, Bool, Bool, Bool)> color_maski{from, "glColorMaski",
                                                            has.indexed_masks};
  Function<void(Index, Enum, Enum)> blend_equation_separatei{from, "glBlendEquationSeparatei",
                                                             has.indexed_blending};
  Function<void(Index, Enum, Enum, Enum, Enum)> blend_func_separatei{from, "glBlendFuncSeparatei",
                                                                     has.indexed_blending};
  Function<void(Index, const float*)> viewport_indexedfv{from, "glViewportIndexedfv",
                                                         has.indexed_viewports};
  Function<void(Index, const Int*)> scissor_indexedv{from, "glScissorIndexedv",
                                                     has.indexed_viewports};

  Function<void(Int, Name*)> gen_buffers{from, "glGenBuffers"};
  Function<void(Int, const Name*)> delete_buffers{from, "glDeleteBuffers"};
  Function<void(Enum, Name)> bind_buffer{from, "glBindBuffer"};
  Function<void(Enum, std::ptrdiff_t, const void*, Enum)> buffer_data{from, "glBufferData"};
  Function<void(Int, Name*)> gen_vertex_arrays{from, "glGenVertexArrays"};
  Function<void(Int, const Name*)> delete_vertex_arrays{from, "glDeleteVertexArrays"};
  Function<void(Name)> bind_vertex_array{from, "glBindVertexArray"};
  Function<void(Index)> enable_vertex_attrib_array{from, "glEnableVertexAttribArray"};
  Function<void(Index, Index)> vertex_attrib_divisor{from, "glVertexAttribDivisor"};
  // The last argument of these two is an offset that OpenGL declares as a pointer.
  Function<void(Index, Int, Enum, Bool, Int, const void*)> vertex_attrib_pointer{
      from, "glVertexAttribPointer"};
  Function<void(Index, Int, Enum, Int, const void*)> vertex_attrib_i_pointer{
      from, "glVertexAttribIPointer"};
  Function<void(Enum, Int, Int, Int)> draw_arrays_instanced{from, "glDrawArraysInstanced"};

  Function<void(Int, Name*)> gen_textures{from, "glGenTextures"};
  Function<void(Int, const Name*)> delete_textures{from, "glDeleteTextures"};
  Function<Bool(Name)> is_texture{from, "glIsTexture"};
  Function<void(Enum)> active_texture{from, "glActiveTexture"};
  Function<void(Enum, Name)> bind_texture{from, "glBindTexture"};
  Function<void(Enum, Int, Enum, Int, Int, Int, Enum, Enum, const void*)> tex_image_2d{
      from, "glTexImage2D"};
  Function<void(Enum, Int, Int, Int, Int, Int, Enum, Enum, const void*)> tex_sub_image_2d{
      from, "glTexSubImage2D"};
  Function<void(Int, Name*)> gen_samplers{from, "glGenSamplers"};
  Function<void(Int, const Name*)> delete_samplers{from, "glDeleteSamplers"};
  Function<void(Index, Name)> bind_sampler{from, "glBindSampler"};
  Function<void(Name, Enum, Enum)> sampler_parameteri{from, "glSamplerParameteri"};

  Function<void(Int, Name*)> gen_framebuffers{from, "glGenFramebuffers"};
  Function<void(Int, const Name*)> delete_framebuffers{from, "glDeleteFramebuffers"};
  Function<void(Enum, Name)> bind_framebuffer{from, "glBindFramebuffer"};
  Function<void(Enum, Enum, Enum, Name, Int)> framebuffer_texture_2d{from,
                                                                     "glFramebufferTexture2D"};
  Function<Enum(Enum)> check_framebuffer_status{from, "glCheckFramebufferStatus"};
  Function<void(Enum, Enum, Enum, Int*)> get_framebuffer_attachment_parameteriv{
      from, "glGetFramebufferAttachmentParameteriv"};
  Function<void(Enum, Int, const float*)> clear_bufferfv{from, "glClearBufferfv"};
  Function<void(Int, Int, Int, Int, Int, Int, Int, Int, Enum, Enum)> blit_framebuffer{
      from, "glBlitFramebuffer"};
  Function<void(Int, Int, Int, Int, Enum, Enum, void*)> read_pixels{from, "glReadPixels"};

  Function<Name(Enum)> create_shader{from, "glCreateShader"};
  Function<void(Name)> delete_shader{from, "glDeleteShader"};
  Function<void(Name, Int, const char* const*, const Int*)> shader_source{from, "glShaderSource"};
  Function<void(Name)> compile_shader{from, "glCompileShader"};
  Function<void(Name, Int, Int*, char*)> get_shader_info_log{from, "glGetShaderInfoLog"};
  Function<Name()> create_program{from, "glCreateProgram"};
  Function<void(Name)> delete_program{from, "glDeleteProgram"};
  Function<Bool(Name)> is_program{from, "glIsProgram"};
  Function<void(Name, Name)> attach_shader{from, "glAttachShader"};
  Function<void(Name)> link_program{from, "glLinkProgram"};
  Function<void(Name, Enum, Int*)> get_programiv{from, "glGetProgramiv"};
  Function<void(Name, Int, Int*, char*)> get_program_info_log{from, "glGetProgramInfoLog"};
  Function<void(Name)> use_program{from, "glUseProgram"};
  Function<Int(Name, const char*)> get_uniform_location{from, "glGetUniformLocation"};
  Function<void(Int, Int)> uniform_1i{from, "glUniform1i"};
  Function<void(Int, float, float)> uniform_2f{from, "glUniform2f"};
};

}  // namespace zui::render_gl::gl
