#version 450
#include "common.glsl"

// From a stored depth z to the distance along the view: (x * z + y) / (z' * z + w).
layout(push_constant) uniform Depth { layout(offset = 16) vec4 to_distance; };
layout(binding = 3) uniform sampler2DMS radiance;
layout(binding = 4) uniform sampler2DMS depth;

// Encoded, with straight alpha.
layout(location = 0) out vec4 shaded;
layout(location = 1) out float distance;

// Colours up to the knee are left alone. Brighter ones keep their hue as they approach white.
vec3 tone_map(vec3 color) {
  const float knee = 0.8;
  float peak = max(max3(color), knee);
  float excess = peak - knee;
  float mapped = knee + (1 - knee) * excess / (excess + 1 - knee);
  float lost = peak - mapped;
  return mix(color * (mapped / peak), vec3(mapped), lost / (lost + 8));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  // Mapping each sample keeps the edge of a very bright surface smooth.
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; ++i) {
    vec4 value = texelFetch(radiance, pixel, i);
    sum += vec4(tone_map(value.rgb / max(value.a, 1e-4)), 1) * value.a;
  }
  shaded = vec4(encode_srgb(sum.rgb / max(sum.a, 1e-4)), sum.a / 4);

  float z = texelFetch(depth, pixel, 0).r;
  distance = z > 0 ? (to_distance.x * z + to_distance.y) / (to_distance.z * z + to_distance.w)
                   : no_depth;
}
