#include "evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nodes {
namespace {

constexpr std::size_t side = Evaluator::resolution;
constexpr float turn = 2 * std::numbers::pi_v<float>;

float position(std::size_t mode, std::size_t point) {
  const auto place = [](std::size_t step) { return 2 * static_cast<float>(step) / (side - 1) - 1; };
  const float x = place(point % side);
  const float y = place(side - 1 - point / side);
  return std::array{x, y, std::hypot(x, y), std::atan2(y, x) / turn}[mode];
}

/// What would be infinite or undefined is zero.
float maths(std::size_t mode, float a, float b) {
  const float result =
      std::array{a + b, a - b, a * b, b != 0 ? a / b : 0, std::min(a, b), std::max(a, b)}[mode];
  return std::isfinite(result) ? result : 0;
}

/// From 0 to 1, starting each cycle at 0.
float wave(std::size_t mode, float cycles) {
  const float part = std::isfinite(cycles) ? cycles - std::floor(cycles) : 0;
  return std::array{0.5F - 0.5F * std::cos(part * turn), 1 - std::abs(2 * part - 1), part,
                    std::round(part)}[mode];
}

}  // namespace

void Evaluator::update(const Graph& graph) {
  const auto computes_the_same = [](const Node& a, const Node& b) {
    return a.id == b.id && a.kind == b.kind && a.mode == b.mode && a.inputs == b.inputs;
  };
  if (std::ranges::equal(graph.nodes, graph_.nodes, computes_the_same)) return;
  graph_ = graph;
  known_.clear();
  ++revision_;
}

Evaluator::Field Evaluator::field_of(const Input& input) {
  if (input.source == NodeId::None) {
    if (input.type == Type::Number) return {Value{input.number}};
    const auto level = [](std::uint8_t channel) { return static_cast<float>(channel); };
    return {Value{level(input.colour.r), level(input.colour.g), level(input.colour.b)}};
  }
  if (!known_.contains(input.source))
    known_.emplace(input.source, compute(graph_.at(input.source)));
  return known_.at(input.source);
}

Evaluator::Field Evaluator::compute(const Node& node) {
  std::size_t points = node.kind == Kind::Position ? side * side : 1;
  std::vector<Field> inputs;
  for (const Input& input : node.inputs)
    points = std::max(points, inputs.emplace_back(field_of(input)).size());

  Field field(points);
  for (std::size_t point = 0; point < points; ++point) {
    const auto in = [&](std::size_t input, std::size_t channel = 0) {
      return inputs[input][std::min(point, inputs[input].size() - 1)][channel];
    };
    const auto mixed = [&](std::size_t channel) {
      return std::lerp(in(1, channel), in(2, channel), std::clamp(in(0), 0.0F, 1.0F));
    };
    switch (node.kind) {
      case Kind::Position: field[point] = {position(node.mode, point)}; break;
      case Kind::Maths: field[point] = {maths(node.mode, in(0), in(1))}; break;
      case Kind::Wave: field[point] = {wave(node.mode, in(0) * in(1) + in(2))}; break;
      case Kind::Mix: field[point] = {mixed(0), mixed(1), mixed(2)}; break;
      default: field[point] = {in(0, 0), in(0, 1), in(0, 2)}; break;
    }
  }
  return field;
}

zui::Image Evaluator::picture(const Input& colour) {
  Field field = field_of(colour);
  field.resize(side * side, Value(field.front()));
  zui::Image image{.size = {resolution, resolution}};
  for (const Value& value : field) {
    for (const float level : value)
      image.pixels.push_back(static_cast<std::uint8_t>(std::lround(level)));
    image.pixels.push_back(255);
  }
  return image;
}

std::vector<float> Evaluator::profile(const Input& number) {
  const Field field = field_of(number);
  std::vector<float> values(side);
  for (std::size_t x = 0; x < side; ++x)
    values[x] = field[std::min(side / 2 * side + x, field.size() - 1)][0];
  return values;
}

}  // namespace nodes
