#version 450
#include "common.glsl"

const bool has_grid = (features & 1u) != 0;
const bool has_scene = (features & 2u) != 0;

// A pixel's hit on the plane is (u, v, depth) / w, where the four are linear in the pixel. u and v
// are measured from an anchor near the camera, so they stay small wherever the camera is.
layout(binding = 0) uniform Grid {
  vec4 hit_at_corner;
  vec4 hit_per_x;
  vec4 hit_per_y;
  vec4 anchor;  // xy: from the grid's origin; zw: the same within the coarsest cell
  vec4 cells_per_unit;
  vec4 strengths;
  vec4 top;     // w: 1 / the view's height
  vec4 bottom;  // w: 1 / the reach
  vec4 line_color;  // w: the width of lines
  vec4 u_axis_color;
  vec4 v_axis_color;
} grid;

layout(binding = 3) uniform sampler2D shaded;
layout(binding = 4) uniform sampler2D scene_depth;

layout(location = 0) out vec4 result;

vec2 line_coverage(vec2 pixels_away, float width) {
  return clamp(0.5 + width / 2 - pixels_away, 0, 1);
}

// Lines fade out before they crowd closely enough to shimmer.
float level_coverage(vec2 position, vec2 pixels_per_unit, float cells_per_unit) {
  vec2 cell_pixels = pixels_per_unit / cells_per_unit;
  vec2 away = abs(fract(position * cells_per_unit + 0.5) - 0.5) * cell_pixels;
  vec2 lines = line_coverage(away, grid.line_color.w) *
               clamp(cell_pixels / (14 * grid.line_color.w) - 0.15, 0, 1);
  return max(lines.x, lines.y);
}

// The grid's premultiplied colour here, and the least depth that it has within the pixel.
vec4 grid_color(out float depth) {
  vec4 hit = grid.hit_at_corner + grid.hit_per_x * gl_FragCoord.x + grid.hit_per_y * gl_FragCoord.y;
  float scale = 1 / max(hit.w, 1e-9);
  vec3 point = hit.xyz * scale;
  vec3 dx = (grid.hit_per_x.xyz - point * grid.hit_per_x.w) * scale;
  vec3 dy = (grid.hit_per_y.xyz - point * grid.hit_per_y.w) * scale;
  vec2 pixels_per_unit = inversesqrt(dx.xy * dx.xy + dy.xy * dy.xy);
  // The slack lets the grid show steadily on a floor that lies in its plane.
  depth = point.z - abs(dx.z) - abs(dy.z) - 1e-4 * abs(point.z);

  float lines = 0;
  for (int i = 0; i < 3; ++i) {
    float level =
        level_coverage(point.xy + grid.anchor.zw, pixels_per_unit, grid.cells_per_unit[i]);
    lines = max(lines, level * grid.strengths[i]);
  }
  vec2 axes = grid.strengths.w * line_coverage(abs(point.xy + grid.anchor.xy) * pixels_per_unit,
                                               grid.line_color.w * 1.2);
  float fade = saturate(1 - length(point.xy) * grid.bottom.w);
  vec4 color = vec4(grid.line_color.rgb, 1) * lines * fade;
  color = mix(color, vec4(grid.v_axis_color.rgb, 1), axes.x * sqrt(fade));
  color = mix(color, vec4(grid.u_axis_color.rgb, 1), axes.y * sqrt(fade));
  return hit.w > 1e-9 && fade > 0 ? color : vec4(0);
}

void main() {
  vec3 color = mix(grid.top.rgb, grid.bottom.rgb, gl_FragCoord.y * grid.top.w);
  vec4 scene = vec4(0);
  float surface_depth = no_depth;
  if (has_scene) {
    scene = texelFetch(shaded, ivec2(gl_FragCoord.xy), 0);
    surface_depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
  }

  vec4 under = vec4(0), over = vec4(0);
  if (has_grid) {
    float depth;
    vec4 lines = grid_color(depth);
    if (surface_depth < no_depth && depth <= surface_depth) over = lines; else under = lines;
  }
  color = color * (1 - under.a) + under.rgb;
  // Squares stand in for linear light: exact at both ends, and close between them.
  if (has_scene) color = sqrt(mix(color * color, scene.rgb * scene.rgb, scene.a));
  result = vec4(color * (1 - over.a) + over.rgb, 1);
}
