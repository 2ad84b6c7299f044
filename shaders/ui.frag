#version 450
#include "ui.glsl"

BINDING(3) uniform sampler2D glyph_atlas;
BINDING(4) uniform sampler2D color_atlas;
BINDING(5) uniform sampler2D image;

#ifdef VULKAN
vec2 this_pixel() { return gl_FragCoord.xy; }
vec4 sample_image(vec2 uv) { return textureLod(image, uv, 0.0); }
#else
uniform bool image_bottom_up;
uniform bool image_is_coverage;

vec2 this_pixel() { return vec2(gl_FragCoord.x, target_size.y - gl_FragCoord.y); }

vec4 sample_image(vec2 uv) {
  vec4 texel = textureLod(image, vec2(uv.x, image_bottom_up ? 1.0 - uv.y : uv.y), 0.0);
  return image_is_coverage ? texel.rrrr : texel;
}
#endif

QUAD_VARYING(in) uvec4 quad;
FIGURE_VARYING(in) Figure passed_figure;
layout(location = 0) out vec4 result;

Figure figure;

float box_distance(vec2 p, vec4 radii) {
  vec2 half_size = (figure.a.zw - figure.a.xy) / 2.0;
  p -= figure.a.xy + half_size;
  vec2 side = p.y < 0.0 ? radii.xy : radii.wz;
  float radius = min(p.x < 0.0 ? side.x : side.y, min(half_size.x, half_size.y));
  vec2 q = abs(p) - half_size + radius;
  return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float edge_coverage(float distance) {
  if (draws_the_rest && figure.blur > 0.0) {
    return smoothstep(-1.0, 1.0, -distance / max(figure.blur, 0.5));
  }
  return saturate(0.5 - distance);
}

float box_coverage(vec2 p) {
  float distance = box_distance(p, figure.b);
  float hole = figure.stroke > 0.0 ? edge_coverage(distance + figure.stroke) : 0.0;
  return edge_coverage(distance) - hole;
}

// Only its corners cover part of a pixel, since its sides lie between pixels.
float fill_coverage(vec2 p) {
  vec2 q = abs(p - figure.a.xy) - figure.a.zw;
  if (min(q.x, q.y) <= 0.0) return 1.0;
  return saturate(0.5 + figure.b.x - length(q));
}

// How much of a pixel a stroke covers when its centre line is `distance` away.
float stroke_coverage(float distance) {
  return min(saturate(0.5 + figure.stroke / 2.0 - distance), figure.stroke);
}

float segment_coverage(vec2 p) {
  vec2 run = figure.a.zw - figure.a.xy;
  float size = length(run);
  vec2 direction = run / max(size, 1e-6);
  // The two segments at a joint work out the same number, so each pixel goes to exactly one.
  precise vec2 from_start = (p - figure.a.xy) * figure.b.xy;
  precise vec2 from_end = (p - figure.a.zw) * figure.b.zw;
  if ((figure.flags & 1u) != 0u && from_start.x < -from_start.y) return 0.0;
  if ((figure.flags & 2u) != 0u && from_end.x >= -from_end.y) return 0.0;
  p -= figure.a.xy;
  float along = clamp(dot(p, direction), 0.0, size);
  float coverage = stroke_coverage(length(p - direction * along));
  if (figure.flags == 0u && figure.b.x > 0.0 && figure.b.y > 0.0) {
    float period = figure.b.x + figure.b.y;
    float from_dash = mod(max(along + figure.b.z, 0.5) + figure.b.y / 2.0, period) - period / 2.0;
    coverage *= saturate(0.5 + figure.b.x / 2.0 - abs(from_dash));
  }
  return coverage;
}

// The arc is turned to lie about +X and folded in two, which leaves one end to consider.
float arc_coverage(vec2 p) {
  p -= figure.a.xy;
  p = vec2(dot(p, figure.b.xy), abs(cross2(figure.b.xy, p)));
  vec2 end = figure.b.zw;
  float radius = figure.a.z;
  float from_rim = length(p) - radius;
  bool beyond = cross2(end, p) > 0.0;
  if (figure.stroke > 0.0) {
    return stroke_coverage(beyond ? length(p - end * radius) : abs(from_rim));
  }
  if (end == vec2(-1, 0)) return saturate(0.5 - from_rim);
  float from_side = length(p - end * clamp(dot(p, end), 0.0, radius));
  return saturate(0.5 - max(from_rim, beyond ? from_side : -from_side));
}

float side_coverage(vec2 p, vec2 from, vec2 to, vec2 opposite, bool hard) {
  // Both triangles at a shared edge take its ends in one order, so they round and break ties alike.
  bool swap = from.x > to.x || (from.x == to.x && from.y > to.y);
  vec2 start = swap ? to : from;
  vec2 run = (swap ? from : to) - start;
  // Where `precise` is missing, a difference of products may be fused, but a comparison cannot.
  precise vec2 products = run * (p - start).yx;
  precise float side = products.x - products.y;
  float inward = sign(cross2(run, opposite - start));
  if (inward == 0.0) return 0.0;
  if (hard) return float((products.x >= products.y) == (inward > 0.0));
  return saturate(0.5 + inward * side / length(run));
}

float triangle_coverage(vec2 p) {
  vec2 a = figure.a.xy, b = figure.a.zw, c = figure.b.xy;
  return side_coverage(p, a, b, c, (figure.flags & 1u) != 0u) *
         side_coverage(p, b, c, a, (figure.flags & 2u) != 0u) *
         side_coverage(p, c, a, b, (figure.flags & 4u) != 0u);
}

vec4 atlas_texel(sampler2D atlas, vec2 p) {
  return texelFetch(atlas, min(ivec2(p + figure.b.xy), textureSize(atlas, 0) - 1), 0);
}

float glyph_coverage(vec2 p, vec4 color) {
  float coverage = atlas_texel(glyph_atlas, p).r;
  float lightness = dot(color.rgb, vec3(0.3, 0.6, 0.1)) / max(color.a, 1e-4);
  // Blending encoded values gives light text less light than its outline holds; this returns some.
  coverage += 0.35 * lightness * coverage * (1.0 - coverage);
  if (!linear_target) return coverage;
  // The same weight under linear blending, supposing that light text is on dark and dark on light.
  return coverage + mix(1.0, -0.8, smoothstep(0.2, 0.6, lightness)) * coverage * (1.0 - coverage);
}

vec4 to_target(vec4 c) {
  return linear_target ? vec4(decode_srgb(c.rgb / max(c.a, 1e-6)) * c.a, c.a) : c;
}

vec4 image_texel(vec2 p) {
  vec2 uv = mix(figure.b.xy, figure.b.zw, (p - figure.a.xy) / (figure.a.zw - figure.a.xy));
  vec4 texel = sample_image(uv);
  if (!linear_image) return to_target(texel);
  if (linear_target) return texel;
  return vec4(encode_srgb(texel.rgb / max(texel.a, 1e-6)) * texel.a, texel.a);
}

vec4 shape_color(uint kind, vec2 p) {
  vec4 color = figure.color;
  if (draws_the_rest) {
    color = mix(color, figure.end_color, saturate(dot(figure.ramp.xy, p) + figure.ramp.z));
  }
  vec4 paint = to_target(color);

  if (draws_boxes && kind == kind_box) return paint * box_coverage(p);
  if (draws_images && kind == kind_image) {
    return paint * image_texel(p) * saturate(0.5 - box_distance(p, vec4(figure.stroke)));
  }
  if (draws_the_rest) {
    if (kind == kind_color_glyph) return to_target(atlas_texel(color_atlas, p)) * color.a;
    if (kind == kind_segment) return paint * segment_coverage(p);
    if (kind == kind_arc) return paint * arc_coverage(p);
    if (kind == kind_triangle) return paint * triangle_coverage(p);
  }
  return vec4(0);
}

vec4 glyph_color(vec2 p) { return to_target(figure.color) * glyph_coverage(p, figure.color); }
vec4 fill_color(vec2 p) { return to_target(figure.color) * fill_coverage(p); }

// Nearly all of a UI's pixels are text or fills, so those work out as little as they can.
vec4 quad_color(vec2 p) {
  vec4 rect = vec4(quad.x & 0xFFFFu, quad.x >> 16, quad.y & 0xFFFFu, quad.y >> 16);
  vec4 color = unpack_color(quad.z);
  if (is_fill(quad.w)) {
    figure = fill_figure(rect, color, quad.w);
    return fill_color(p);
  }
  if (is_glyph(quad.w)) {
    figure = glyph_figure(rect, color, quad.w);
    return glyph_color(p);
  }
  figure = figure_of(rect, color, quad.w);
  return shape_color(figure.kind, p);
}

vec4 figure_color(vec2 p) {
  figure = passed_figure;
  if (draws_the_rest && figure.kind == kind_fill) return fill_color(p);
  if (draws_glyphs && figure.kind == kind_glyph) return glyph_color(p);
  return shape_color(figure.kind, p);
}

void main() { result = passes_quads ? quad_color(this_pixel()) : figure_color(this_pixel()); }
