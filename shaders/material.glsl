#include "mesh.glsl"

// Chooses between the two sets of texture coordinates and transforms the choice.
struct Mapping {
  vec4 u;
  vec4 v;
  vec4 offset;
};

layout(binding = 1) uniform Material {
  vec4 base_color;
  vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  Mapping mappings[5];
} material;

layout(binding = 3) uniform sampler2D base_color_map;

layout(location = 0) in Surface surface;
layout(location = 4) flat in uint token;

vec2 mapped_uv(int map) {
  Mapping mapping = material.mappings[map];
  return vec2(dot(mapping.u, surface.uv), dot(mapping.v, surface.uv)) + mapping.offset.xy;
}

vec4 base_color() {
  vec4 color = material.base_color;
  if (has_colors) color *= surface.color;
  if (has_base_color_map) color *= texture(base_color_map, mapped_uv(0));
  return color;
}
