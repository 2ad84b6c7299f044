#pragma once

// A graph gives a value to every point of a square picture, which runs from -1 to 1 each way.

#include <array>
#include <map>
#include <vector>

#include <zui/render_data/texture.hpp>

#include "graph.hpp"

namespace nodes {

/// Works out what is asked for, and keeps it until the graph computes something else.
class Evaluator {
 public:
  /// Odd, so that one row and one column run through the centre.
  static constexpr int resolution = 161;

  void update(const Graph& graph);
  /// Changes whenever a result may have.
  std::uint64_t revision() const { return revision_; }

  zui::Image picture(const Input& colour);
  /// From left to right through the centre.
  std::vector<float> profile(const Input& number);

 private:
  /// Red, green and blue from 0 to 255, or a number and two zeros.
  using Value = std::array<float, 3>;
  /// Row by row from the top, or a single value that holds everywhere.
  using Field = std::vector<Value>;

  Field field_of(const Input& input);
  Field compute(const Node& node);

  Graph graph_;
  std::uint64_t revision_ = 1;
  std::map<NodeId, Field> known_;
};

}  // namespace nodes
