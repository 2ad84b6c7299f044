// Every pipeline has one layout: uniform blocks at bindings 0 and 1, a storage buffer at 2, images
// at 3 to 7, and push constants. A specialisation constant selects each shader's features.
#ifdef VULKAN
layout(constant_id = 0) const uint features = 0;
#endif

// The depth of a pixel with nothing opaque in it.
const float no_depth = 1e30;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

vec3 encode_srgb(vec3 c) {
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

vec3 decode_srgb(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}
