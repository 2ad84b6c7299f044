#version 450
#include "overlay.glsl"

layout(binding = 3) uniform sampler2D scene_depth;

layout(location = 0) flat in vec4 ends;
layout(location = 1) flat in vec4 end_depths;
layout(location = 2) in float face_depth;
layout(location = 0) out vec4 result;

void main() {
  float coverage = 1;
  float depth = face_depth;
  if (draws_lines) {
    vec2 p = gl_FragCoord.xy - ends.xy;
    vec2 run = ends.zw - ends.xy;
    float along = saturate(dot(p, run) / max(dot(run, run), 1e-8));
    coverage = min(saturate(0.5 + overlay.half_width - length(p - run * along)),
                   2 * overlay.half_width);
    vec2 ratio = mix(end_depths.xy, end_depths.zw, along);
    depth = ratio.x / ratio.y;
  }
  // A few pixels' worth of slack keeps a line that lies on a surface in front of it.
  float pixel = mix(1, depth, overlay.perspective) / (overlay.clip_scale.y * overlay.half_size.y);
  float slack = pixel * (4 + 2 * overlay.half_width);
  bool hidden = depth - slack > texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
  vec4 color = hidden ? overlay.hidden_color : overlay.color;
  result = vec4(color.rgb, 1) * (color.a * coverage);
}
