#version 450
#include "outline.glsl"

void main() {
  vec2 distance = vec2(far_away);
  vec2 inside = vec2(0);
  for (int y = -reach; y <= reach; ++y) {
    vec4 row = source_at(ivec2(0, y));
    vec2 across = row.xy * 255;
    distance = min(distance, sqrt(across * across + y * y) + 0.5 - row.zw);
    if (y == 0) inside = row.zw * vec2(lessThan(across, vec2(0.5)));
  }
  vec2 coverage = clamp(outline.width + 0.5 - distance, 0, 1) * (1 - inside);
  result = mix(vec4(outline.selected_color.rgb, 1) * coverage.x * outline.selected_color.a,
               vec4(outline.active_color.rgb, 1), coverage.y * outline.active_color.a);
}
