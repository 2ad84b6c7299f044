#version 450
#include "material.glsl"

layout(push_constant) uniform Mask { vec4 channels; };
layout(location = 0) out vec4 result;

void main() {
  if (alpha_mask && base_color().a < material.alpha_cutoff) discard;
  result = channels;
}
