#include "graph.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace nodes {

using namespace zui;

namespace {

/// "Wave", or else "Wave 2", "Wave 3" and so on.
std::string free_name(const Graph& graph, std::string_view base) {
  std::string name(base);
  for (int number = 2; std::ranges::count(graph.nodes, name, &Node::name) > 0; ++number) {
    name.assign(base).append(" ").append(std::to_string(number));
  }
  return name;
}

bool depends_on(const Graph& graph, NodeId node, NodeId other, Selection& visited) {
  if (node == other) return true;
  if (node == NodeId::None || !visited.insert(node).second) return false;
  return std::ranges::any_of(graph.at(node).inputs, [&](const Input& input) {
    return depends_on(graph, input.source, other, visited);
  });
}

Result<> check_room(const Graph& graph, std::size_t more) {
  if (graph.nodes.size() + more <= Graph::max_nodes) return {};
  return fail("A graph holds at most " + std::to_string(Graph::max_nodes) + " nodes");
}

}  // namespace

std::span<const Blueprint> blueprints() {
  const auto number = [](std::string_view name, float value) {
    return Input{name, Type::Number, value};
  };
  const auto colour = [](std::string_view name, std::uint32_t hex) {
    return Input{name, Type::Colour, 0, rgb(hex)};
  };
  static const std::vector<Blueprint> all{
      {Kind::Position, "Position", Type::Number, {}, {"Across", "Up", "Distance", "Angle"}},
      {Kind::Number, "Number", Type::Number, {number("Value", 1)}},
      {Kind::Maths,
       "Maths",
       Type::Number,
       {number("A", 0), number("B", 1)},
       {"Add", "Subtract", "Multiply", "Divide", "Minimum", "Maximum"}},
      {Kind::Wave,
       "Wave",
       Type::Number,
       {number("Input", 0), number("Cycles", 3), number("Phase", 0)},
       {"Sine", "Triangle", "Saw", "Square"}},
      {Kind::Colour, "Colour", Type::Colour, {colour("Value", 0xFFA23A)}},
      {Kind::Mix,
       "Mix",
       Type::Colour,
       {number("Amount", 0.5F), colour("From", 0x1B2A6B), colour("To", 0xFFFFFF)}},
      {Kind::Plot, "Plot", std::nullopt, {number("Value", 0)}},
      {Kind::Preview, "Preview", std::nullopt, {colour("Value", 0x000000)}}};
  return all;
}

const Node& Graph::at(NodeId id) const { return *std::ranges::find(nodes, id, &Node::id); }
Node& Graph::at(NodeId id) { return *std::ranges::find(nodes, id, &Node::id); }

Type Graph::type_of(const Socket& socket) const {
  const Node& node = at(socket.node);
  return socket.input ? node.inputs[*socket.input].type : *node.blueprint().output;
}

Result<NodeId> Graph::add(Kind kind, Vec2 position) {
  return check_room(*this, 1).map([&] {
    Node node{.id = NodeId{++last_id}, .kind = kind, .position = position};
    node.name = free_name(*this, node.blueprint().name);
    node.inputs = node.blueprint().inputs;
    return nodes.emplace_back(std::move(node)).id;
  });
}

Result<Selection> Graph::duplicate(const Selection& originals, Vec2 offset) {
  return check_room(*this, originals.size()).map([&] {
    std::map<NodeId, NodeId> copy_of;
    for (const NodeId id : originals) copy_of[id] = *add(at(id).kind, at(id).position + offset);
    Selection copies;
    for (const auto& [original, copy] : copy_of) {
      at(copy).mode = at(original).mode;
      at(copy).inputs = at(original).inputs;
      for (Input& input : at(copy).inputs) {
        if (originals.contains(input.source)) input.source = copy_of.at(input.source);
      }
      copies.insert(copy);
    }
    return copies;
  });
}

void Graph::remove(const Selection& gone) {
  for (const NodeId id : gone) disconnect({id});
  std::erase_if(nodes, [&](const Node& node) { return gone.contains(node.id); });
}

Result<> Graph::can_connect(Socket from, Socket to) const {
  if (from.input) std::swap(from, to);
  if (from.input || !to.input) return fail("A wire runs from an output to an input");
  if (type_of(from) != type_of(to)) {
    return fail(type_of(to) == Type::Number ? "That input takes a number, not a colour"
                                            : "That input takes a colour, not a number");
  }
  Selection visited;
  if (depends_on(*this, from.node, to.node, visited)) return fail("That wire would make a loop");
  return {};
}

Result<> Graph::connect(Socket from, Socket to) {
  if (from.input) std::swap(from, to);
  return can_connect(from, to).map([&] { at(to.node).inputs[*to.input].source = from.node; });
}

void Graph::disconnect(const Socket& socket) {
  if (socket.input) {
    at(socket.node).inputs[*socket.input].source = NodeId::None;
    return;
  }
  for (Node& node : nodes) {
    for (Input& input : node.inputs) {
      if (input.source == socket.node) input.source = NodeId::None;
    }
  }
}

Graph example_graph() {
  Graph graph;
  const auto add = [&](Kind kind, Vec2 position, std::size_t mode,
                       const std::vector<NodeId>& sources) {
    Node& node = graph.at(*graph.add(kind, position));
    node.mode = mode;
    for (std::size_t at = 0; at < sources.size(); ++at) node.inputs[at].source = sources[at];
    return node.id;
  };
  const NodeId distance = add(Kind::Position, {0, 40}, 2, {});
  const NodeId angle = add(Kind::Position, {0, 176}, 3, {});
  const NodeId spiral = add(Kind::Maths, {248, 72}, 0, {distance, angle});
  const NodeId wave = add(Kind::Wave, {496, 40}, 0, {spiral});
  const NodeId orange = add(Kind::Colour, {496, 264}, 0, {});
  const NodeId mix = add(Kind::Mix, {752, 168}, 0, {wave, NodeId::None, orange});
  add(Kind::Plot, {1008, -72}, 0, {wave});
  add(Kind::Preview, {1008, 168}, 0, {mix});
  return graph;
}

}  // namespace nodes
