#version 450
#include "overlay.glsl"

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
// In pixels.
layout(location = 0) flat out vec4 ends;
// depth / w and 1 / w at each end, which are linear on the screen.
layout(location = 1) flat out vec4 end_depths;
layout(location = 2) out float face_depth;

// Keeps the part of a line where the distance to a plane is positive. False when there is none.
bool cut(inout vec4 a, inout vec4 b, vec4 plane, float offset) {
  float from = dot(a, plane) - offset, to = dot(b, plane) - offset;
  if (from < 0 && to < 0) return false;
  if (from < 0) a = mix(b, a, to / (to - from));
  if (to < 0) b = mix(a, b, from / (from - to));
  return true;
}

void main() {
  vec4 a = project(start), b = project(end);
  float extent = overlay.half_width + 1;
  // Cutting to just outside the view keeps a very long line's pixel positions exact.
  vec2 limit = 1 + (extent + 1) / overlay.half_size;
  bool shown = cut(a, b, vec4(1, 0, 0, limit.x), 0) && cut(a, b, vec4(-1, 0, 0, limit.x), 0) &&
               cut(a, b, vec4(0, 1, 0, limit.y), 0) && cut(a, b, vec4(0, -1, 0, limit.y), 0) &&
               cut(a, b, vec4(0, 0, 0, 1), overlay.near_depth * overlay.perspective);

  ends = (vec4(a.xy / a.w, b.xy / b.w) + 1) * overlay.half_size.xyxy;
  end_depths = vec4(vec2(a.z, 1) / a.w, vec2(b.z, 1) / b.w);
  face_depth = 0;

  vec2 run = ends.zw - ends.xy;
  vec2 along = (dot(run, run) > 1e-8 ? normalize(run) : vec2(1, 0)) * extent;
  vec2 corner = (gl_VertexIndex & 1) == 0 ? ends.xy - along : ends.zw + along;
  corner += vec2(-along.y, along.x) * ((gl_VertexIndex & 2) - 1);
  gl_Position = shown ? vec4(corner / overlay.half_size - 1, 0.5, 1) : vec4(2, 2, 2, 1);
}
