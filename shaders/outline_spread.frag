#version 450
#include "outline.glsl"

// For each channel, the best covered pixel in this row: how far it is, and its coverage.
void main() {
  vec2 best_offset = vec2(far_away), best_coverage = vec2(0);
  for (int x = -reach; x <= reach; ++x) {
    vec2 coverage = source_at(ivec2(x, 0)).rg;
    vec2 offset = mix(vec2(far_away), vec2(abs(x)), greaterThan(coverage, vec2(0)));
    bvec2 better = lessThan(offset - coverage, best_offset - best_coverage);
    best_offset = mix(best_offset, offset, better);
    best_coverage = mix(best_coverage, coverage, better);
  }
  result = vec4(best_offset / 255, best_coverage);
}
