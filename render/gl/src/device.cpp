#include "device.hpp"

#include <algorithm>
#include <set>
#include <string_view>

namespace zui::render_gl {
namespace {

/// The calls that tell which others there are.
struct Queries {
  gl::Loader* from;
  gl::Function<const char*(gl::Enum)> get_string{from, "glGetString"};
  gl::Function<const char*(gl::Enum, gl::Index)> get_stringi{from, "glGetStringi"};
  gl::Function<void(gl::Enum, gl::Int*)> get_integerv{from, "glGetIntegerv"};

  std::string text(gl::Enum what) const {
    const char* found = get_string ? get_string(what) : nullptr;
    return found != nullptr ? found : "";
  }

  std::set<std::string> extensions() const {
    gl::Int count = 0;
    get_integerv(gl::num_extensions, &count);
    std::set<std::string> names;
    for (gl::Int index = 0; index < count; ++index) {
      const char* name = get_stringi(gl::extensions, static_cast<gl::Index>(index));
      if (name != nullptr) names.insert(name);
    }
    return names;
  }
};

/// 33 for "3.3 (Core Profile) Mesa", and 30 for "OpenGL ES 3.0 (WebGL 2.0)".
int version_number(std::string_view version) {
  const std::size_t dot = version.find('.');
  if (dot == 0 || dot == std::string_view::npos || dot + 1 == version.size()) return 0;
  return (version[dot - 1] - '0') * 10 + (version[dot + 1] - '0');
}

gl::Features features_of(const Queries& queries, bool desktop, int number) {
  const bool webgl = queries.text(gl::version).find("WebGL") != std::string::npos;
  // WebGL lists extensions that have not been turned on, and whose calls would fail.
  const std::set<std::string> extensions = webgl ? std::set<std::string>() : queries.extensions();
  const auto offers = [&](const char* name) { return extensions.contains(name); };
  const auto since = [&](int full, int embedded) { return number >= (desktop ? full : embedded); };
  const auto suffix = [&](bool plain, std::initializer_list<std::string> others) -> gl::Suffix {
    if (plain) return "";
    for (const gl::Suffix vendor : {"ARB", "EXT", "OES", "NV", "ANGLE"}) {
      for (const std::string& name : others) {
        if (name.substr(3).starts_with(vendor) && extensions.contains(name)) return vendor;
      }
    }
    return nullptr;
  };
  constexpr int never = 100;
  constexpr gl::Int core_profile_bit = 1;
  gl::Int profile = 0;
  if (desktop) queries.get_integerv(gl::context_profile_mask, &profile);
  const bool compatibility = desktop && (profile & core_profile_bit) == 0;
  // NVIDIA's OpenGL ES obeys some desktop switches that no extension of it names.
  const bool nvidia_es = !desktop && offers("GL_NV_polygon_mode") &&
                         queries.text(gl::version).find("NVIDIA") != std::string::npos;
  return {
      .desktop = desktop,
      .compatibility = compatibility,
      .webgl = webgl,
      .indexed_masks = suffix(since(30, 32), {"GL_OES_draw_buffers_indexed"}),
      .indexed_blending =
          suffix(since(40, 32), {"GL_ARB_draw_buffers_blend", "GL_OES_draw_buffers_indexed"}),
      .indexed_viewports =
          suffix(since(41, never) || offers("GL_ARB_viewport_array"), {"GL_OES_viewport_array"}),
      .clip_control =
          suffix(since(45, never) || offers("GL_ARB_clip_control"), {"GL_EXT_clip_control"}),
      .polygon_mode = suffix(desktop, {"GL_NV_polygon_mode", "GL_ANGLE_polygon_mode"}),
      .alpha_to_one = desktop || offers("GL_EXT_multisample_compatibility"),
      .alpha_test = compatibility || nvidia_es,
      .primitive_restart = desktop || nvidia_es,
      .hidden_byte_swap = nvidia_es,
      .clip_distances = desktop || offers("GL_EXT_clip_cull_distance"),
      .srgb_switch = desktop || offers("GL_EXT_sRGB_write_control"),
      .sample_mask = since(32, 31),
      .sample_shading =
          since(40, 32) || offers("GL_ARB_sample_shading") || offers("GL_OES_sample_shading"),
  };
}

// OpenGL has no query for this.
bool is_software(std::string_view device) {
  constexpr std::array<std::string_view, 6> marks{
      "llvmpipe", "softpipe", "SwiftShader", "Software R", "Basic Render Driver", "GDI Generic"};
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return device.find(mark) != std::string_view::npos; });
}

bool is_indexed(const gl::Features& has, gl::Enum capability) {
  return (capability == gl::blend && has.indexed_masks) ||
         (capability == gl::scissor_test && has.indexed_viewports);
}

}  // namespace

Result<Device> Device::open(FunctionRef<gl::Address(const char*)> load) {
  gl::Loader loader{load};
  const Queries queries{&loader};
  const std::string version = queries.text(gl::version);
  if (version.empty()) return fail("no OpenGL context is current on this thread");
  const bool desktop = !version.starts_with("OpenGL ES");
  const int number = version_number(version);
  if (number < (desktop ? 33 : 30)) {
    return fail("OpenGL 3.3 or OpenGL ES 3.0 is needed, but the context's version is " + version);
  }
  const auto incomplete = [&] { return fail("the OpenGL loader cannot find " + loader.missing); };
  if (!loader.missing.empty()) return incomplete();
  Device device{.call = {&loader, features_of(queries, desktop, number)},
                .name = queries.text(gl::renderer)};
  device.call.from = nullptr;
  if (!loader.missing.empty()) return incomplete();

  device.software = is_software(device.name);
  std::array<gl::Int, 2> viewport{};
  device.call.get_integerv(gl::max_viewport_dims, viewport.data());
  device.max_side = std::min({device.integer(gl::max_texture_size), viewport[0], viewport[1]});
  if (device.call.has.indexed_masks) {
    device.draw_buffers = static_cast<gl::Index>(device.integer(gl::max_draw_buffers));
  }
  if (device.call.has.clip_distances) {
    device.clip_distances = static_cast<gl::Index>(device.integer(gl::max_clip_distances));
  }
  return device;
}

gl::Int Device::integer(gl::Enum what) const {
  gl::Int value = 0;
  call.get_integerv(what, &value);
  return value;
}

// NVIDIA's glIsEnabled is true of blending if any draw buffer has it, not just the first.
bool Device::is_enabled(gl::Enum capability) const {
  return (is_indexed(call.has, capability) ? call.is_enabledi(capability, 0)
                                           : call.is_enabled(capability)) != 0;
}

void Device::set_enabled(gl::Enum capability, bool enabled) const {
  if (is_indexed(call.has, capability)) {
    (enabled ? call.enablei : call.disablei)(capability, 0);
  } else {
    (enabled ? call.enable : call.disable)(capability);
  }
}

void Device::set_viewport(const std::array<float, 4>& box) const {
  if (call.has.indexed_viewports) return call.viewport_indexedfv(0, box.data());
  const auto whole = [&](std::size_t index) { return static_cast<gl::Int>(box[index]); };
  call.viewport(whole(0), whole(1), whole(2), whole(3));
}

void Device::set_scissor(const std::array<gl::Int, 4>& box) const {
  if (call.has.indexed_viewports) return call.scissor_indexedv(0, box.data());
  call.scissor(box[0], box[1], box[2], box[3]);
}

void Device::set_blending(const std::array<gl::Enum, 6>& blending) const {
  if (call.has.indexed_blending) {
    call.blend_func_separatei(0, blending[0], blending[1], blending[2], blending[3]);
    call.blend_equation_separatei(0, blending[4], blending[5]);
  } else {
    call.blend_func_separate(blending[0], blending[1], blending[2], blending[3]);
    call.blend_equation_separate(blending[4], blending[5]);
  }
}

void Device::bind_texture(Unit unit, gl::Name texture) const {
  call.active_texture(gl::texture0 + static_cast<gl::Index>(unit));
  call.bind_texture(gl::texture_2d, texture);
}

std::string Device::size_limit() const {
  return "the device's limit is " + std::to_string(max_side) + " pixels a side";
}

// A host need never take them.
void Device::warn(std::string message) {
  constexpr std::size_t most = 64;
  if (warnings.size() < most && std::ranges::find(warnings, message) == warnings.end()) {
    warnings.push_back(std::move(message));
  }
}

}  // namespace zui::render_gl
