#version 450
#include "material.glsl"

layout(location = 0) out uint result;

void main() {
  if (alpha_mask && base_color().a < material.alpha_cutoff) discard;
  result = token;
}
