#include "common.glsl"

// The UI's shaders are also compiled as GLSL 3.30 and GLSL ES 3.00, with `features` declared before
// them. ES converts no number by itself, so each literal has its type.

// A software rasteriser pays for every branch, so a pipeline may leave kinds out.
const bool draws_boxes = (features & 1u) != 0u;
const bool draws_glyphs = (features & 2u) != 0u;
const bool draws_images = (features & 4u) != 0u;
const bool draws_the_rest = (features & 8u) != 0u;
const bool only_text = draws_glyphs && !draws_the_rest;
const bool linear_target = (features & 16u) != 0u;
const bool linear_image = (features & 32u) != 0u;
// A GPU pays for each value that passes between its shaders, and a CPU for each that a pixel works
// out. So a GPU's fragment shader is given the Quad, and a CPU's the Figure that is made from it.
const bool passes_quads = (features & 64u) != 0u;

// Shape::Kind, and then the kinds that only a Quad has.
const uint kind_box = 0u, kind_segment = 1u, kind_arc = 2u, kind_triangle = 3u, kind_image = 4u;
const uint kind_glyph = 5u, kind_color_glyph = 6u;
// A Quad's box with no border. a: its centre, and from there to a corner's centre. b.x: the radius.
const uint kind_fill = 7u;

struct Figure {
  vec4 a;
  vec4 b;
  vec4 color;
  vec4 end_color;
  // The colour's progress at a pixel is dot(ramp.xy, pixel) + ramp.z.
  vec3 ramp;
  float stroke;
  float blur;
  uint kind;
  uint flags;
};

struct Shape {
  vec4 a;
  vec4 b;
  vec4 gradient;
  uint kind;
  float stroke;
  float blur;
  uint end_color;
  uint flags;
};

#ifdef VULKAN

#define BINDING(number) layout(binding = number)
#define QUAD_VARYING(direction) layout(location = 0) flat direction
#define FIGURE_VARYING(direction) layout(location = 1) flat direction

layout(binding = 2, std430) readonly buffer Shapes { Shape shapes[]; };

vec4 unpack_color(uint bits) { return unpackUnorm4x8(bits); }
uint pack_color(vec4 color) { return packUnorm4x8(color); }
Shape shape_at(uint index) { return shapes[min(index, shapes.length() - 1)]; }

#else

#define BINDING(number)
#define precise
// The one that is not passed is a plain variable, since some GPUs' drivers mishandle a struct here.
#ifdef PASSES_QUADS
#define QUAD_VARYING(direction) flat direction
#define FIGURE_VARYING(direction)
#else
#define QUAD_VARYING(direction)
#define FIGURE_VARYING(direction) flat direction
#endif

// In pixels. OpenGL counts them from the bottom, and a draw list from the top.
uniform vec2 target_size;
// Five texels for each shape, and 256 shapes in each row.
uniform usampler2D shapes;
uniform int shape_count;

vec4 unpack_color(uint bits) { return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0; }

uint pack_color(vec4 color) {
  uvec4 bytes = uvec4(color * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
  return bytes.r | bytes.g | bytes.b | bytes.a;
}

Shape shape_at(uint index) {
  int clamped = min(int(index), shape_count - 1);
  ivec2 at = ivec2((clamped & 255) * 5, clamped >> 8);
  uvec4 style = texelFetch(shapes, at + ivec2(3, 0), 0);
  return Shape(uintBitsToFloat(texelFetch(shapes, at, 0)),
               uintBitsToFloat(texelFetch(shapes, at + ivec2(1, 0), 0)),
               uintBitsToFloat(texelFetch(shapes, at + ivec2(2, 0), 0)), style.x,
               uintBitsToFloat(style.y), uintBitsToFloat(style.z), style.w,
               texelFetch(shapes, at + ivec2(4, 0), 0).x);
}

#endif

vec4 premultiply(vec4 c) { return vec4(c.rgb * c.a, c.a); }

// The two 15-bit numbers of Quad::data.
vec2 fields_of(uint data) { return vec2(data & 0x7FFFu, (data >> 15) & 0x7FFFu); }
bool is_fill(uint data) { return data >> 15 == 0u; }
bool is_glyph(uint data) { return data >> 30 == 1u; }

Figure box_figure(vec4 rect, vec4 color, uint data) {
  vec2 lengths = fields_of(data) / 4.0;
  return Figure(vec4(rect.xy, rect.xy + rect.zw), vec4(lengths.x), premultiply(color), vec4(0),
                vec3(0), lengths.y, 0.0, kind_box, 0u);
}

Figure fill_figure(vec4 rect, vec4 color, uint data) {
  Figure figure = box_figure(rect, color, data);
  figure.kind = kind_fill;
  vec2 half_size = rect.zw / 2.0;
  figure.b.x = min(figure.b.x, min(half_size.x, half_size.y));
  figure.a = vec4(rect.xy + half_size, half_size - figure.b.x);
  return figure;
}

Figure glyph_figure(vec4 rect, vec4 color, uint data) {
  Figure figure = box_figure(rect, color, data);
  figure.kind = is_glyph(data) ? kind_glyph : kind_color_glyph;
  figure.b.xy = fields_of(data) - rect.xy;
  return figure;
}

void describe_shape(inout Figure figure, Shape shape) {
  figure.kind = shape.kind;
  figure.a = shape.a;
  figure.b = shape.b;
  figure.stroke = shape.stroke;
  figure.blur = shape.blur;
  figure.flags = shape.flags;

  vec2 run = shape.gradient.zw - shape.gradient.xy;
  if (run != vec2(0)) {
    run /= dot(run, run);
    figure.ramp = vec3(run, -dot(run, shape.gradient.xy));
    figure.end_color = premultiply(unpack_color(shape.end_color));
  }
  if (draws_the_rest && shape.kind == kind_arc) {
    float middle = shape.b.x + shape.b.y / 2.0;
    float half_sweep = abs(shape.b.y) / 2.0;
    figure.b.xy = vec2(cos(middle), sin(middle));
    figure.b.zw = half_sweep > 3.1415 ? vec2(-1, 0) : vec2(cos(half_sweep), sin(half_sweep));
  }
}

Figure figure_of(vec4 rect, vec4 color, uint data) {
  uint quad_kind = data >> 30;
  if (quad_kind == 1u || quad_kind == 2u) return glyph_figure(rect, color, data);
  if (draws_the_rest && is_fill(data)) return fill_figure(rect, color, data);
  Figure figure = box_figure(rect, color, data);
  if (!only_text && quad_kind == 3u) describe_shape(figure, shape_at(data & 0x3FFFFFFFu));
  return figure;
}
