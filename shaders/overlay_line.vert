#version 450
#include "overlay.glsl"

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
// Where the line that leads up to this one starts, or `start` if none does.
layout(location = 2) in vec3 before;
// In pixels.
layout(location = 0) flat out vec4 ends;
// depth / w and 1 / w at each end, which are linear on the screen.
layout(location = 1) flat out vec4 end_depths;
layout(location = 2) out float face_depth;
layout(location = 3) flat out vec4 ends_before;

// Keeps the part of a line where the distance to a plane is positive. False when there is none.
bool cut(inout vec4 a, inout vec4 b, vec4 plane, float offset) {
  float from = dot(a, plane) - offset, to = dot(b, plane) - offset;
  if (from < 0 && to < 0) return false;
  if (from < 0) a = mix(b, a, to / (to - from));
  if (to < 0) b = mix(a, b, from / (from - to));
  return true;
}

// Cutting to just outside the view keeps a very long line's pixel positions exact.
bool cut_to_view(inout vec4 a, inout vec4 b) {
  vec2 limit = 1 + (overlay.half_width + 2) / overlay.half_size;
  return cut(a, b, vec4(1, 0, 0, limit.x), 0) && cut(a, b, vec4(-1, 0, 0, limit.x), 0) &&
         cut(a, b, vec4(0, 1, 0, limit.y), 0) && cut(a, b, vec4(0, -1, 0, limit.y), 0) &&
         cut(a, b, vec4(0, 0, 0, 1), overlay.near_depth * overlay.perspective);
}

vec4 in_pixels(vec4 a, vec4 b) {
  return (vec4(a.xy / a.w, b.xy / b.w) + 1) * overlay.half_size.xyxy;
}

void main() {
  vec4 a = project(before), b = project(start);
  const vec4 far_away = vec4(-1e6);
  ends_before = far_away;
  if (before != start && cut_to_view(a, b)) ends_before = in_pixels(a, b);

  a = project(start), b = project(end);
  bool shown = cut_to_view(a, b);
  ends = in_pixels(a, b);
  end_depths = vec4(vec2(a.z, 1) / a.w, vec2(b.z, 1) / b.w);
  face_depth = 0;

  float extent = overlay.half_width + 1;
  vec2 run = ends.zw - ends.xy;
  vec2 along = (dot(run, run) > 1e-8 ? normalize(run) : vec2(1, 0)) * extent;
  vec2 corner = (gl_VertexIndex & 1) == 0 ? ends.xy - along : ends.zw + along;
  corner += vec2(-along.y, along.x) * ((gl_VertexIndex & 2) - 1);
  gl_Position = shown ? vec4(corner / overlay.half_size - 1, 0.5, 1) : vec4(2, 2, 2, 1);
}
