#include "common.glsl"

const bool has_base_color_map = (features & 1u) != 0;
const bool has_metal_rough_map = (features & 2u) != 0;
const bool has_normal_map = (features & 4u) != 0;
const bool has_occlusion_map = (features & 8u) != 0;
const bool has_emissive_map = (features & 16u) != 0;
const bool occlusion_in_metal_rough = (features & 32u) != 0;
const bool has_normals = (features & 64u) != 0;
const bool has_colors = (features & 128u) != 0;
const bool unlit = (features & 256u) != 0;
const bool alpha_mask = (features & 512u) != 0;
const bool alpha_blend = (features & 1024u) != 0;
const bool has_local_lights = (features & 2048u) != 0;
const uint light_count = features >> 16;

struct Light {
  vec4 position;   // w: 1 for a point or a spot
  vec4 direction;  // w: 1 / range squared
  vec4 color;
  vec4 cone;       // x, y: from the cosine off the axis to the cone's share
};

// Positions are in world axes, measured from the eye.
layout(binding = 0) uniform View {
  mat4 clip_from_world;
  vec4 eye_high;  // w: the size of points
  vec4 eye_low;
  vec4 forward;   // w: 1 when orthographic
  Light lights[16];
} view;

struct Surface {
  vec3 position;
  vec3 normal;
  vec4 uv;
  vec4 color;
};
