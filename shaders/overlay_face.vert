#version 450
#include "overlay.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) flat out vec4 ends;
layout(location = 1) flat out vec4 end_depths;
layout(location = 2) out float face_depth;
layout(location = 3) flat out vec4 ends_before;

void main() {
  ends_before = vec4(0);
  vec4 clip = project(position);
  ends = vec4(0);
  end_depths = vec4(0);
  face_depth = clip.z;
  gl_Position = vec4(clip.xy, mix(0.5, overlay.near_depth, overlay.perspective), clip.w);
}
