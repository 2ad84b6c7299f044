#version 450
#include "overlay.glsl"

layout(binding = 3) uniform sampler2D scene_depth;

layout(location = 0) flat in vec4 ends;
layout(location = 1) flat in vec4 end_depths;
layout(location = 2) in float face_depth;
layout(location = 3) flat in vec4 ends_before;
layout(location = 0) out vec4 result;

// How much of this pixel a line covers, and how far along it the pixel lies.
float cover(vec4 line, out float along) {
  vec2 p = gl_FragCoord.xy - line.xy;
  vec2 run = line.zw - line.xy;
  along = saturate(dot(p, run) / max(dot(run, run), 1e-8));
  return min(saturate(0.5 + overlay.half_width - length(p - run * along)), 2 * overlay.half_width);
}

void main() {
  float coverage = 1;
  float covered = 0;
  float depth = face_depth;
  if (draws_lines) {
    float along;
    covered = cover(ends_before, along);
    coverage = cover(ends, along);
    vec2 ratio = mix(end_depths.xy, end_depths.zw, along);
    depth = ratio.x / ratio.y;
  }
  // A few pixels' worth of slack keeps a line that lies on a surface in front of it.
  float pixel = mix(1, depth, overlay.perspective) / (overlay.clip_scale.y * overlay.half_size.y);
  float slack = pixel * (4 + 2 * overlay.half_width);
  bool hidden = depth - slack > texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
  vec4 color = hidden ? overlay.hidden_color : overlay.color;
  // It adds only what the line before left uncovered, or every joint would show as a bead.
  float alpha = color.a * max(coverage - covered, 0) / max(1 - color.a * covered, 1e-4);
  result = vec4(color.rgb, 1) * alpha;
}
