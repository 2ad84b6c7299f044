#include "common.glsl"

// The outline is a distance transform in two steps: along rows, then along columns. The mask has a
// channel for selected instances and one for the active instance. A pixel with coverage c at
// distance d puts the silhouette's edge d + 0.5 - c away.
const int reach = int(features);
const float far_away = 32;

layout(push_constant) uniform Outline {
  ivec4 bounds;  // the first and the last pixel that the mask holds
  vec4 selected_color;
  vec4 active_color;
  float width;
} outline;

layout(binding = 3) uniform sampler2D source;
layout(location = 0) out vec4 result;

vec4 source_at(ivec2 offset) {
  ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, outline.bounds.xy, outline.bounds.zw);
  return texelFetch(source, pixel, 0);
}
