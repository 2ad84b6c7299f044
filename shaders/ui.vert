#version 450
#include "ui.glsl"

#ifdef VULKAN
layout(push_constant) uniform Target { vec2 clip_per_pixel; };
int corner_index() { return gl_VertexIndex; }
vec2 to_clip(vec2 pixel) { return pixel * clip_per_pixel - 1.0; }
#else
int corner_index() { return gl_VertexID; }
vec2 to_clip(vec2 pixel) { return (pixel * 2.0 / target_size - 1.0) * vec2(1, -1); }
#endif

layout(location = 0) in uvec4 rect;
layout(location = 1) in vec4 color;
layout(location = 2) in uint data;
QUAD_VARYING(out) uvec4 quad;
FIGURE_VARYING(out) Figure passed_figure;

void main() {
  vec4 box = vec4(rect.xy, rect.xy + rect.zw);
  vec2 corner = mix(box.xy, box.zw, bvec2(corner_index() & 1, corner_index() & 2));
  gl_Position = vec4(to_clip(corner), 0, 1);
  if (passes_quads) {
    quad = uvec4(rect.xz | rect.yw << 16, pack_color(color), data);
  } else {
    passed_figure = figure_of(vec4(rect), color, data);
  }
}
