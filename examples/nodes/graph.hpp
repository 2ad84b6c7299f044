#pragma once

// The document: a plain value, so that a step of undo is a copy.

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/color.hpp>
#include <zui/base/rect.hpp>
#include <zui/base/result.hpp>
#include <zui/ui/widgets/undo.hpp>

namespace nodes {

enum class NodeId : std::uint32_t { None };
using Selection = std::set<NodeId>;

enum class Type : std::uint8_t { Number, Colour };
enum class Kind : std::uint8_t { Position, Number, Maths, Wave, Colour, Mix, Plot, Preview };

struct Input {
  std::string_view name{};
  Type type = Type::Number;
  /// One of these is its value while it has no source.
  float number = 0;
  zui::Color colour = zui::rgb(0x000000);
  NodeId source = NodeId::None;

  friend bool operator==(const Input&, const Input&) = default;
};

/// What all nodes of one kind share.
struct Blueprint {
  Kind kind = Kind::Number;
  std::string_view name{};
  /// A node with none shows its input.
  std::optional<Type> output{};
  std::vector<Input> inputs{};
  std::vector<std::string_view> modes{};
};

/// In the order of Kind.
std::span<const Blueprint> blueprints();

struct Node {
  NodeId id = NodeId::None;
  Kind kind = Kind::Number;
  /// No other node in the graph has it.
  std::string name{};
  zui::Vec2 position{};
  std::size_t mode = 0;
  std::vector<Input> inputs{};

  const Blueprint& blueprint() const { return blueprints()[static_cast<std::size_t>(kind)]; }
  friend bool operator==(const Node&, const Node&) = default;
};

/// A node's output, or one of its inputs.
struct Socket {
  NodeId node = NodeId::None;
  std::optional<std::size_t> input{};

  friend bool operator==(const Socket&, const Socket&) = default;
};

struct Graph {
  static constexpr std::size_t max_nodes = 256;

  /// From back to front.
  std::vector<Node> nodes{};
  std::uint32_t last_id = 0;

  /// The node must be there.
  const Node& at(NodeId id) const;
  Node& at(NodeId id);
  Type type_of(const Socket& socket) const;

  zui::Result<NodeId> add(Kind kind, zui::Vec2 position);
  /// Returns the copies, which are wired to each other as the originals are.
  zui::Result<Selection> duplicate(const Selection& originals, zui::Vec2 offset);
  void remove(const Selection& gone);
  /// These take the two ends in either order.
  zui::Result<> can_connect(Socket from, Socket to) const;
  zui::Result<> connect(Socket from, Socket to);
  /// Removes every wire that ends there.
  void disconnect(const Socket& socket);

  friend bool operator==(const Graph&, const Graph&) = default;
};

/// What the program starts with.
Graph example_graph();

/// Whatever is done to its graph between two commits is one step of undo.
using History = zui::UndoStack<Graph>;

}  // namespace nodes
