#include <algorithm>
#include <map>

#include <zui/render/device.hpp>

#include "render_gl/context.hpp"
#include "render_gl/sketch.hpp"

namespace zui::test {
namespace {

using State = std::map<std::string, std::array<float, 16>>;

/// Every value that the context will tell: it asks by number, so that no list here can miss one.
State whole_state() {
  constexpr GLenum timestamp = 0x8E28;
  constexpr std::array memory_gauges{0x87FBU, 0x87FCU, 0x87FDU, 0x9049U, 0x904AU, 0x904BU};
  State state;
  // Some queries write more, such as the list of compressed formats.
  std::vector<float> values(4096);
  const auto note = [&](const std::string& name) {
    if (glGetError() == GL_NO_ERROR) std::copy_n(values.begin(), 16, state[name].begin());
    std::fill_n(values.begin(), 16, 0.0F);
  };
  for (const auto& [first, end] :
       {std::pair(0x0B00U, 0x0E00U), std::pair(0x3000U, 0x3008U), std::pair(0x8000U, 0x9400U)}) {
    for (GLenum what = first; what < end; ++what) {
      if (what == timestamp || std::ranges::count(memory_gauges, what) != 0) continue;
      glGetFloatv(what, values.data());
      note(std::to_string(what));
    }
  }
  const auto active = static_cast<GLenum>(state.at(std::to_string(GL_ACTIVE_TEXTURE))[0]);
  for (GLuint index = 0; index < 8; ++index) {
    glActiveTexture(GL_TEXTURE0 + index);
    for (const GLenum what : std::array<GLenum, 2>{GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING}) {
      glGetFloatv(what, values.data());
      note(std::to_string(what) + " of unit " + std::to_string(index));
    }
    for (const GLenum what :
         std::array<GLenum, 6>{GL_COLOR_WRITEMASK, GL_BLEND, GL_BLEND_SRC_RGB,
                               GL_BLEND_EQUATION_RGB, GL_VIEWPORT, GL_SCISSOR_BOX}) {
      std::array<GLint, 4> numbers{};
      glGetIntegeri_v(what, index, numbers.data());
      std::ranges::copy(numbers, values.begin());
      note(std::to_string(what) + " at index " + std::to_string(index));
    }
  }
  glActiveTexture(active);
  return state;
}

std::string changes(const State& before, const State& after) {
  std::string names;
  for (const auto& [name, value] : before) {
    if (after.at(name) != value) names += name + "; ";
  }
  return names;
}

GLuint generate(void (*function)(GLsizei, GLuint*)) {
  GLuint name = 0;
  function(1, &name);
  return name;
}

bool offers(std::string_view ending) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
    const auto* name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index));
    if (std::string_view(name).ends_with(ending)) return true;
  }
  return false;
}

/// Any one of these would spoil a careless renderer. The errors of those that a context lacks are
/// dropped.
void make_state_awkward() {
  for (const GLenum what : std::initializer_list<GLenum>{
           GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD,
           GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK,
           GL_SAMPLE_SHADING, GL_FRAMEBUFFER_SRGB, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH,
           GL_POLYGON_STIPPLE, GL_ALPHA_TEST, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE1}) {
    glEnable(what);
  }
  glCullFace(GL_FRONT_AND_BACK);
  glDepthFunc(GL_NEVER);
  glStencilFunc(GL_NEVER, 0, 0);
  glAlphaFunc(GL_NEVER, 0);
  glLogicOp(GL_INVERT);
  glSampleCoverage(0, GL_FALSE);
  glSampleMaski(0, 1);
  glMinSampleShading(1);
  glPolygonStipple(std::array<GLubyte, 128>{}.data());
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glPolygonMode(GL_BACK, GL_POINT);
  glViewport(3, 4, 5, 6);
  glScissor(1, 1, 2, 2);
  // Mesa obeys these even when it is told to hide them.
  if (offers("_clip_control")) glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  if (offers("_viewport_array")) {
    glViewportIndexedf(0, 1.5F, 2, 3, 4);
    glScissorIndexed(1, 7, 7, 7, 7);
  }
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
  glEnablei(GL_BLEND, 1);
  glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ONE, GL_SRC_ALPHA);
  glBlendFunci(1, GL_ZERO, GL_ONE);
  glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
  for (const GLenum what :
       std::initializer_list<GLenum>{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES, GL_PACK_ALIGNMENT,
                                     GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
    glPixelStorei(what, 8);
  }
  for (const GLenum what :
       std::array<GLenum, 3>{GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, GL_ARRAY_BUFFER}) {
    glBindBuffer(what, generate(glGenBuffers));
  }
  glBindVertexArray(generate(glGenVertexArrays));
  for (GLuint unit = 0; unit < 6; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, generate(glGenTextures));
    // Its default filter asks for mipmaps.
    glBindSampler(unit, generate(glGenSamplers));
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, generate(glGenFramebuffers));
  while (glGetError() != GL_NO_ERROR) continue;
}

void use_a_program(GlProfile profile) {
  const GLuint program = glCreateProgram();
  const std::string text =
      std::string(profile == GlProfile::Es ? "#version 300 es" : "#version 330") +
      "\nvoid main() {}";
  const char* start = text.c_str();
  for (const GLenum stage : std::array<GLenum, 2>{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  REQUIRE(glGetError() == GL_NO_ERROR);
}

/// Undoes as much as reading a framebuffer needs.
void allow_reading() {
  for (const GLenum what :
       std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB}) {
    glDisable(what);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  for (const GLenum what :
       std::array<GLenum, 3>{GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS}) {
    glPixelStorei(what, 0);
  }
  while (glGetError() != GL_NO_ERROR) continue;
}

TEST_CASE("the picture is the same whatever the context's state, which stays as it was") {
  const GlProfile profile = GENERATE(GlProfile::Core, GlProfile::Compatibility, GlProfile::Es);
  const auto [format, samples] =
      GENERATE(std::pair<GLenum, int>(GL_RGBA8, 0), std::pair<GLenum, int>(GL_SRGB8_ALPHA8, 0),
               std::pair<GLenum, int>(GL_RGBA8, 4));
  const bool as_window = GENERATE(false, true);
  CAPTURE(name_of(profile), format, samples, as_window);
  const Sketch sketch = random_sketch(4);
  const auto pictures = [&, format = format, samples = samples](bool awkward) {
    const GlContext context(profile);
    if (!context) return std::pair<Image, Image>();
    const GlFramebuffer target(sketch.frame.ui.size, format, samples);
    if (awkward) {
      use_a_program(profile);
      make_state_awkward();
    }
    const State before = whole_state();
    REQUIRE(before.size() > 150);
    Image screenshot;
    {
      render_gl::Renderer renderer = context.renderer(true);
      renderer.update(sketch.frame.texture_updates);
      REQUIRE((as_window ? renderer.draw_window(sketch.frame.ui) : renderer.draw(sketch.frame.ui)));
      screenshot = renderer.screenshot(sketch.frame.ui).value();
      CHECK(renderer.take_errors().empty());
      CHECK_THAT(changes(before, whole_state()), Catch::Matchers::Equals(""));
    }
    CHECK_THAT(changes(before, whole_state()), Catch::Matchers::Equals(""));
    allow_reading();
    return std::pair(target.read(), screenshot);
  };
  const auto [plain, plain_screenshot] = pictures(false);
  const auto [awkward, awkward_screenshot] = pictures(true);
  CHECK(difference(plain, awkward) == 0);
  CHECK(difference(plain_screenshot, awkward_screenshot) == 0);
}

TEST_CASE("a change of state would be seen") {
  const GlContext context;
  if (!context) return;
  const GlFramebuffer target({4, 4});
  const State before = whole_state();
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  CHECK(changes(before, whole_state()) == std::to_string(GL_UNPACK_ALIGNMENT) + "; ");
}

TEST_CASE("a context outlasts a Vulkan device, and a failure to open one") {
  const GlContext context;
  if (!context) return;
  const std::string gpu = GENERATE("", "abacus");
  CHECK(render::Device::create({.gpu = gpu}).has_value() == gpu.empty());
  Sketch sketch;
  sketch.quad(sketch.all(), white);
  const GlContext later;
  REQUIRE(later);
  for (const GlContext* each : {&context, &later})
    CHECK(color_at(each->renderer().screenshot(sketch.frame.ui).value(), 5, 5) == 0xFFFFFF);
}

TEST_CASE("the host's pending error and its other attachments are left alone") {
  const GlContext context;
  if (!context) return;
  Sketch sketch;
  sketch.quad(sketch.all(), white);
  const GlFramebuffer target(sketch.frame.ui.size);
  glBindRenderbuffer(GL_RENDERBUFFER, generate(glGenRenderbuffers));
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 64, 48);
  GLint second = 0;
  glGetIntegerv(GL_RENDERBUFFER_BINDING, &second);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER,
                            static_cast<GLuint>(second));
  glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
  glClearBufferfv(GL_COLOR, 1, std::array<float, 4>{0, 1, 0, 1}.data());
  glEnable(0);

  render_gl::Renderer renderer = context.renderer();
  REQUIRE(renderer.draw(sketch.frame));
  REQUIRE(renderer.draw_window(sketch.frame.ui));
  CHECK(renderer.take_errors() == std::vector<std::string>{"GL_INVALID_ENUM"});
  CHECK(color_at(target.read(), 5, 5) == 0xFFFFFF);
  glReadBuffer(GL_COLOR_ATTACHMENT1);
  CHECK(color_at(target.read(), 5, 5) == 0x00FF00);
}

}  // namespace
}  // namespace zui::test
