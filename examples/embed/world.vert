#version 450

layout(push_constant) uniform Box {
  mat4 clip_from_box;
  vec4 color;
  vec3 light_in_box;
};
layout(location = 0) out vec3 lit;

// A unit cube with no vertex buffer: six faces of six corners.
void main() {
  const vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
  int face = gl_VertexIndex / 6;
  vec2 corner = corners[gl_VertexIndex % 6];
  vec3 normal = vec3(0);
  normal[face % 3] = face < 3 ? 1 : -1;
  vec3 position = normal;
  position[(face + 1) % 3] = corner.x;
  position[(face + 2) % 3] = corner.y;

  gl_Position = clip_from_box * vec4(position / 2, 1);
  lit = color.rgb * (0.25 + 0.75 * max(dot(normal, light_in_box), 0));
}
