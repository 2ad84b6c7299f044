#include "common.glsl"

// A software rasteriser pays for every branch, so a pipeline may leave kinds out.
const bool draws_boxes = (features & 1u) != 0;
const bool draws_glyphs = (features & 2u) != 0;
const bool draws_images = (features & 4u) != 0;
const bool draws_the_rest = (features & 8u) != 0;
const bool only_text = draws_glyphs && !draws_the_rest;
const bool linear_target = (features & 16u) != 0;
const bool linear_image = (features & 32u) != 0;

// Shape::Kind, and then the kinds that only a Quad has.
const uint kind_box = 0, kind_segment = 1, kind_arc = 2, kind_triangle = 3, kind_image = 4;
const uint kind_glyph = 5, kind_color_glyph = 6;
// A Quad's box with no border. a: its centre, and from there to a corner's centre. b.x: the radius.
const uint kind_fill = 7;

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
