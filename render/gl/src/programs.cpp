#include "programs.hpp"

#include <zui/render_data/detail/ui_features.hpp>

namespace zui::render_gl {
namespace {

constexpr const char* common_text =
#include <glsl/common.glsl.inc>
    ;
constexpr const char* ui_text =
#include <glsl/ui.glsl.inc>
    ;
constexpr const char* vertex_text =
#include <glsl/ui.vert.inc>
    ;
constexpr const char* fragment_text =
#include <glsl/ui.frag.inc>
    ;

std::string preamble(const Device& device, std::uint32_t features) {
  std::string text = device.call.has.desktop ? "#version 330 core\n"
                                             : "#version 300 es\n"
                                               "precision highp float;\n"
                                               "precision highp int;\n"
                                               "precision highp sampler2D;\n"
                                               "precision highp usampler2D;\n";
  if ((features & detail::passes_quads) != 0) text += "#define PASSES_QUADS\n";
  return text + "const uint features = " + std::to_string(features) + "u;\n";
}

std::string log_of(gl::Function<void(gl::Name, gl::Int, gl::Int*, char*)> get, gl::Name object) {
  constexpr gl::Int most = 2000;
  std::string text(most, '\0');
  gl::Int length = 0;
  get(object, most, &length, text.data());
  text.resize(static_cast<std::size_t>(length));
  return text;
}

}  // namespace

Programs::~Programs() {
  for (const auto& [features, program] : linked_) {
    if (program) device_.call.delete_program(program->name);
  }
}

Result<Program> Programs::use(std::uint32_t features) {
  auto found = linked_.find(features);
  if (found == linked_.end()) found = linked_.emplace(features, link(features)).first;
  if (found->second) device_.call.use_program(found->second->name);
  return found->second;
}

Result<Program> Programs::link(std::uint32_t features) {
  const gl::Functions& call = device_.call;
  const gl::Name program = call.create_program();
  const auto attach = [&](gl::Enum stage, const char* text) {
    const std::string source = preamble(device_, features) + common_text + ui_text + text;
    const char* start = source.c_str();
    const gl::Name shader = call.create_shader(stage);
    call.shader_source(shader, 1, &start, nullptr);
    call.compile_shader(shader);
    call.attach_shader(program, shader);
    return shader;
  };
  const std::array shaders{attach(gl::vertex_shader, vertex_text),
                           attach(gl::fragment_shader, fragment_text)};
  call.link_program(program);
  gl::Int linked = 0;
  call.get_programiv(program, gl::link_status, &linked);
  std::string log;
  for (const gl::Name shader : shaders) {
    if (linked == 0) log += log_of(call.get_shader_info_log, shader);
    call.delete_shader(shader);
  }
  if (linked == 0) {
    log += log_of(call.get_program_info_log, program);
    call.delete_program(program);
    return fail("OpenGL on " + device_.name + " cannot compile the UI's shaders: " + log);
  }

  ++device_.stats.pipelines;
  call.use_program(program);
  const auto uniform = [&](const char* name) { return call.get_uniform_location(program, name); };
  call.uniform_1i(uniform("image"), static_cast<gl::Int>(Unit::Image));
  call.uniform_1i(uniform("glyph_atlas"), static_cast<gl::Int>(Unit::GlyphAtlas));
  call.uniform_1i(uniform("color_atlas"), static_cast<gl::Int>(Unit::ColorAtlas));
  call.uniform_1i(uniform("shapes"), static_cast<gl::Int>(Unit::Shapes));
  return Program{program, uniform("target_size"), uniform("shape_count"),
                 uniform("image_bottom_up"), uniform("image_is_coverage")};
}

}  // namespace zui::render_gl
