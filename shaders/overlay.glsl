#include "common.glsl"

const bool draws_lines = (features & 1u) != 0;

layout(push_constant) uniform Overlay {
  // From the mesh to the camera's right, down and forward.
  mat3x4 to_view;
  vec4 color;
  vec4 hidden_color;
  vec2 clip_scale;
  vec2 half_size;
  float perspective;
  float near_depth;
  float half_width;
} overlay;

// z is the depth itself, so nothing is ever too far to draw.
vec4 project(vec3 position) {
  vec3 seen = vec4(position, 1) * overlay.to_view;
  return vec4(seen.xy * overlay.clip_scale, seen.z, mix(1, seen.z, overlay.perspective));
}
