#version 450
#include "mesh.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv0;
layout(location = 3) in vec2 uv1;
layout(location = 4) in vec4 color;
// The instance's basis by columns, with the high part of its translation in w.
layout(location = 5) in vec4 axis_x;
layout(location = 6) in vec4 axis_y;
layout(location = 7) in vec4 axis_z;
layout(location = 8) in vec3 translation_low;
layout(location = 9) in uint instance_token;

layout(location = 0) out Surface surface;
layout(location = 4) flat out uint token;

// The cofactors carry normals through any scale, a zero one included.
vec3 world_normal(mat3 basis) {
  basis /= max3(abs(basis[0]) + abs(basis[1]) + abs(basis[2]));
  mat3 cofactors =
      mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
  vec3 result = cofactors * normal;
  result *= inversesqrt(max(dot(result, result), 1e-36));
  return dot(basis[0], cofactors[0]) < 0 ? -result : result;
}

void main() {
  mat3 basis = mat3(axis_x.xyz, axis_y.xyz, axis_z.xyz);
  precise vec3 origin = (vec3(axis_x.w, axis_y.w, axis_z.w) - view.eye_high.xyz) +
                        (translation_low - view.eye_low.xyz);
  vec3 world = basis * position + origin;
  surface = Surface(world, has_normals ? world_normal(basis) : vec3(0), vec4(uv0, uv1), color);
  token = instance_token;
  gl_Position = view.clip_from_world * vec4(world, 1);
  gl_PointSize = view.eye_high.w;
}
