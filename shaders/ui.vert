#version 450
#include "ui.glsl"

struct Shape {
  vec4 a;
  vec4 b;
  vec4 gradient;
  uint kind;
  float stroke;
  float blur;
  uint end_color;
  uint flags;
};

layout(push_constant) uniform Target { vec2 clip_per_pixel; };
layout(binding = 2, std430) readonly buffer Shapes { Shape shapes[]; };

layout(location = 0) in uvec4 rect;
layout(location = 1) in vec4 color;
layout(location = 2) in uint data;
layout(location = 0) flat out Figure figure;

vec4 premultiply(vec4 c) { return vec4(c.rgb * c.a, c.a); }

void describe_shape(Shape shape) {
  figure.kind = shape.kind;
  figure.a = shape.a;
  figure.b = shape.b;
  figure.stroke = shape.stroke;
  figure.blur = shape.blur;
  figure.flags = shape.flags;

  vec2 run = shape.gradient.zw - shape.gradient.xy;
  if (run != vec2(0)) {
    run /= dot(run, run);
    figure.ramp = vec3(run, -dot(run, shape.gradient.xy));
    figure.end_color = premultiply(unpackUnorm4x8(shape.end_color));
  }
  if (draws_the_rest && shape.kind == kind_arc) {
    float middle = shape.b.x + shape.b.y / 2;
    float half_sweep = abs(shape.b.y) / 2;
    figure.b.xy = vec2(cos(middle), sin(middle));
    figure.b.zw = half_sweep > 3.1415 ? vec2(-1, 0) : vec2(cos(half_sweep), sin(half_sweep));
  }
}

void main() {
  vec4 box = vec4(rect.xy, rect.xy + rect.zw);
  vec2 corner = mix(box.xy, box.zw, bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2));
  gl_Position = vec4(corner * clip_per_pixel - 1, 0, 1);

  uint quad_kind = data >> 30;
  vec2 fields = vec2(data & 0x7FFFu, (data >> 15) & 0x7FFFu);
  figure = Figure(box, vec4(fields.x / 4), premultiply(color), vec4(0), vec3(0), fields.y / 4, 0,
                  kind_box, 0);
  if (quad_kind == 1 || quad_kind == 2) {
    figure.kind = quad_kind == 1 ? kind_glyph : kind_color_glyph;
    figure.b.xy = fields - box.xy;
  } else if (draws_the_rest && quad_kind == 0 && fields.y == 0) {
    figure.kind = kind_fill;
    vec2 half_size = vec2(rect.zw) / 2;
    figure.b.x = min(figure.b.x, min(half_size.x, half_size.y));
    figure.a = vec4(box.xy + half_size, half_size - figure.b.x);
  } else if (!only_text && quad_kind == 3) {
    describe_shape(shapes[min(data & 0x3FFFFFFFu, shapes.length() - 1)]);
  }
}
