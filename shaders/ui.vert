#version 450
#include "ui.glsl"

layout(push_constant) uniform Target { vec2 clip_per_pixel; };

layout(location = 0) in uvec4 rect;
layout(location = 1) in vec4 color;
layout(location = 2) in uint data;
layout(location = 0) flat out uvec4 quad;
layout(location = 1) flat out Figure figure;

void main() {
  vec4 box = vec4(rect.xy, rect.xy + rect.zw);
  vec2 corner = mix(box.xy, box.zw, bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2));
  gl_Position = vec4(corner * clip_per_pixel - 1, 0, 1);
  if (passes_quads) {
    quad = uvec4(rect.xz | rect.yw << 16, packUnorm4x8(color), data);
  } else {
    figure = figure_of(rect, color, data);
  }
}
