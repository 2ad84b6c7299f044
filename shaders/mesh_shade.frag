#version 450
#include "material.glsl"

layout(binding = 4) uniform sampler2D metal_rough_map;
layout(binding = 5) uniform sampler2D normal_map;
layout(binding = 6) uniform sampler2D occlusion_map;
layout(binding = 7) uniform sampler2D emissive_map;

layout(location = 0) out vec4 result;

const float pi = 3.14159265;

struct Shading {
  vec3 normal;
  vec3 to_eye;
  float n_dot_v;
  vec3 diffuse;
  vec3 reflectance;
  float roughness;
};

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

float fresnel_weight(float cosine) {
  float x = 1 - cosine;
  float squared = x * x;
  return squared * squared * x;
}

// The tangent frame comes from how position and texture coordinates change across the pixel.
vec3 apply_normal_map(vec3 normal) {
  vec2 uv = mapped_uv(2);
  vec3 bump = texture(normal_map, uv).xyz * 2 - 1;
  vec2 uv_dx = dFdx(uv), uv_dy = dFdy(uv);
  vec3 dx = dFdx(surface.position), dy = dFdy(surface.position);
  float orientation = sign(cross2(uv_dx, uv_dy));
  vec3 along_u = (dx * uv_dy.y - dy * uv_dx.y) * orientation;
  vec3 along_v = (dy * uv_dx.x - dx * uv_dy.x) * orientation;
  vec3 tangent = unit(along_u - normal * dot(normal, along_u));
  // Green points up the image, against v.
  vec3 bitangent = cross(normal, tangent);
  if (dot(bitangent, along_v) > 0) bitangent = -bitangent;
  return unit((tangent * bump.x + bitangent * bump.y) * material.normal_scale + normal * bump.z);
}

vec3 shading_normal(vec3 to_eye) {
  float facing = gl_FrontFacing ? 1 : -1;
  vec3 normal;
  if (has_normals) {
    normal = unit(surface.normal);
  } else {
    normal = unit(cross(unit(dFdx(surface.position)), unit(dFdy(surface.position))));
    normal *= dot(normal, to_eye) < 0 ? -facing : facing;
  }
  if (has_normal_map) normal = apply_normal_map(normal);
  return normal * facing;
}

// Lambert's diffuse, and a GGX highlight with height-correlated masking.
vec3 direct_light(Shading s, vec3 to_light, vec3 illuminance) {
  vec3 halfway = unit(to_light + s.to_eye);
  float n_dot_l = saturate(dot(s.normal, to_light));
  float n_dot_h = saturate(dot(s.normal, halfway));
  float alpha = s.roughness * s.roughness;
  float spread = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
  float masking = mix(2 * n_dot_l * s.n_dot_v, n_dot_l + s.n_dot_v, alpha);
  float highlight = 0.5 * alpha * alpha / max(spread * spread * masking, 1e-9);
  vec3 fresnel = mix(s.reflectance, vec3(1), fresnel_weight(saturate(dot(halfway, s.to_eye))));
  return mix(s.diffuse, vec3(highlight), fresnel) * illuminance * (n_dot_l / pi);
}

vec3 punctual_light(Shading s, Light light) {
  if (!has_local_lights) return direct_light(s, -light.direction.xyz, light.color.rgb);
  vec3 offset = mix(-light.direction.xyz, light.position.xyz - surface.position, light.position.w);
  float squared = max(dot(offset, offset), 1e-8);
  vec3 to_light = offset * inversesqrt(squared);
  float reach = squared * light.direction.w;
  float cone = saturate(dot(-to_light, light.direction.xyz) * light.cone.x + light.cone.y);
  float share = saturate(1 - reach * reach) * cone * cone / squared;
  return direct_light(s, to_light, light.color.rgb * share);
}

// A grey room, brightest overhead and a little to one side, so that no two faces of a box match.
const vec3 sky_direction = vec3(0.18, 0.92, 0.35);

vec3 ambient_light(Shading s) {
  float irradiance = 0.30 + 0.16 * dot(s.normal, sky_direction);
  vec3 mirrored = reflect(-s.to_eye, s.normal);
  float height = dot(mirrored, sky_direction);
  float horizon = height / (abs(height) + 0.05 + 1.5 * s.roughness * s.roughness);
  float radiance = 0.46 + 0.22 * horizon + 0.14 * height;
  vec3 grazing = max(vec3(1 - s.roughness), s.reflectance);
  vec3 fresnel = mix(s.reflectance, grazing, fresnel_weight(s.n_dot_v));
  return mix(s.diffuse * irradiance, vec3(radiance), fresnel);
}

vec3 shade(vec3 albedo) {
  vec3 packed = has_metal_rough_map ? texture(metal_rough_map, mapped_uv(1)).rgb : vec3(1);
  float occlusion = occlusion_in_metal_rough ? packed.r : 1;
  if (has_occlusion_map) occlusion = texture(occlusion_map, mapped_uv(3)).r;
  float metallic = saturate(material.metallic * packed.b);

  Shading s;
  s.to_eye = unit(mix(-surface.position, -view.forward.xyz, view.forward.w));
  s.normal = shading_normal(s.to_eye);
  s.n_dot_v = clamp(dot(s.normal, s.to_eye), 1e-3, 1);
  s.diffuse = albedo * (1 - metallic);
  s.reflectance = mix(vec3(0.04), albedo, metallic);
  s.roughness = clamp(material.roughness * packed.g, 0.08, 1);

  vec3 color = ambient_light(s) * mix(1, occlusion, material.occlusion_strength);
  for (uint i = 0; i < light_count; ++i) color += punctual_light(s, view.lights[i]);
  return color;
}

void main() {
  vec4 base = base_color();
  vec3 color = unlit ? base.rgb : shade(base.rgb);
  vec3 glow = has_emissive_map ? texture(emissive_map, mapped_uv(4)).rgb : vec3(1);
  color += material.emissive * glow;
  // Last, since derivatives are undefined once a neighbouring pixel has been discarded.
  if (alpha_mask && base.a < material.alpha_cutoff) discard;
  // Half floats end at 65504.
  result = vec4(clamp(color, 0, 6e4), 1) * (alpha_blend ? saturate(base.a) : 1);
}
