#include "board.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/plots.hpp>

namespace nodes {

using namespace zui;

namespace {

constexpr float node_width = 184;
constexpr float header_height = 32;
constexpr float row_height = 28;
constexpr float margin = 12;
constexpr float plot_height = 120;
constexpr float picture_side = node_width - 2 * margin;
constexpr float socket_side = 20;
constexpr float grid_step = 8;

Color color_of(Type type, const Theme& theme) {
  return type == Type::Number ? theme.axis_z : theme.warning;
}

/// From the top of a node to the top of that input's row.
float top_of_input(const Node& node, std::size_t index) {
  const std::size_t rows_above = index + (node.blueprint().modes.empty() ? 0 : 1);
  return header_height + 4 + row_height * static_cast<float>(rows_above);
}

Vec2 offset_of(const Node& node, const Socket& socket) {
  if (!socket.input) return {node_width, header_height / 2};
  return {0, top_of_input(node, *socket.input) + row_height / 2};
}

Vec2 place_of(const Graph& graph, const Socket& socket) {
  const Node& node = graph.at(socket.node);
  return node.position + offset_of(node, socket);
}

std::vector<Socket> sockets_of(const Node& node) {
  std::vector<Socket> sockets;
  sockets.reserve(node.inputs.size() + 1);
  for (std::size_t input = 0; input < node.inputs.size(); ++input)
    sockets.push_back({node.id, input});
  if (node.blueprint().output) sockets.push_back({node.id});
  return sockets;
}

void paint_wire(Ui& ui, Vec2 output, Vec2 input, Color color) {
  const auto draw = [](Painter& painter, Vec2 from, Vec2 to, Color ink) {
    const Vec2 start = painter.rect().origin() + from;
    const Vec2 end = painter.rect().origin() + to;
    const Vec2 pull{std::clamp(std::abs(to.x - from.x) / 2, 40.0F, 200.0F), 0};
    painter.curve(start, start + pull, end - pull, end, {ink, 2});
  };
  paint(ui, draw, output, input, color);
}

/// Colours are square and numbers round, for those who cannot tell the two hues apart.
void paint_socket(Ui& ui, Type type, float size, float opacity) {
  const auto draw = [](Painter& painter, Type shown, float side, float alpha) {
    const Rect dot = painter.rect().inset((socket_side - side) / 2);
    const float radius = shown == Type::Number ? side / 2 : 2;
    painter.fill(dot.inset(-2), painter.theme().tab_strip, radius + 2);
    painter.fill(dot, color_of(shown, painter.theme()).faded(alpha), radius);
  };
  paint(ui, draw, type, size, opacity);
}

void draw_halo(Painter& painter) {
  const Theme& theme = painter.theme();
  painter.outline(painter.rect().inset(-3), {theme.focus_ring.faded(0.3F), 3},
                  theme.panel_radius + 3);
}

void declare_header(Ui& ui, const Node& node) {
  const Theme& theme = ui.theme();
  const auto output = node.blueprint().output;
  const Color tint = mix(theme.panel, output ? color_of(*output, theme) : theme.axis_y, 0.2F);
  row(ui, {.width = grow(), .height = header_height, .padding = {margin, 0}}, [&] {
    const auto draw = [](Painter& painter, Color color) {
      const float radius = painter.theme().panel_radius - 1;
      painter.fill(painter.rect().inset(1), color, {radius, radius, 0, 0});
    };
    paint(ui, draw, tint);
    label(ui, node.name, {.font = FontId::Semibold});
  });
}

}  // namespace

Rect rect_of(const Node& node) {
  float height = top_of_input(node, node.inputs.size()) + 8;
  if (node.kind == Kind::Plot) height += plot_height + 8;
  if (node.kind == Kind::Preview) height += picture_side + 8;
  return {node.position.x, node.position.y, node_width, height};
}

Vec2 snapped(Vec2 point) {
  return Vec2{std::round(point.x / grid_step), std::round(point.y / grid_step)} * grid_step;
}

void Board::record(const EditPhases& edit) {
  if (edit.committed) history_.commit();
  if (edit.cancelled) history_.revert();
}

// Wires

std::optional<Socket> Board::socket_near(Vec2 point) const {
  std::optional<Socket> nearest;
  float least = socket_side;
  for (const Node& node : history_.value.nodes) {
    for (const Socket& socket : sockets_of(node)) {
      const Vec2 apart = node.position + offset_of(node, socket) - point;
      if (const float distance = std::hypot(apart.x, apart.y); distance <= least) {
        least = distance;
        nearest = socket;
      }
    }
  }
  return nearest;
}

void Board::cancel_wire() {
  if (std::exchange(loose_, std::nullopt)) history_.revert();
}

void Board::end_wire(const std::optional<Socket>& target) {
  if (target && target != loose_->from) {
    if (const Result<> connected = history_.value.connect(loose_->from, *target); !connected) {
      toasts_.add(connected.error().message, {.kind = ToastKind::Warning, .duration = Seconds(4)});
      history_.revert();
    }
  }
  history_.commit();
  loose_.reset();
}

void Board::use_socket(Ui& ui, const Socket& socket, const Response& response) {
  Graph& graph = history_.value;
  if (loose_ && loose_->dragged) {
    if (response.clicked && socket == loose_->from) {
      loose_->dragged = false;
    } else if (response.released) {
      wire_dropped_ = true;
    }
  } else if (loose_) {
    if (response.clicked) end_wire(socket);
  } else if (response.pressed) {
    // A press on a connected input picks up its wire.
    const NodeId source =
        socket.input ? graph.at(socket.node).inputs[*socket.input].source : NodeId::None;
    if (source != NodeId::None) graph.disconnect(socket);
    loose_ = {source != NodeId::None ? Socket{source} : socket, true};
  } else if (response.clicked) {
    loose_ = {socket, false};
  } else if (!pointer_captured(ui) && take_key(ui, "backspace")) {
    graph.disconnect(socket);
    history_.commit();
  }
  if (response.interrupted) cancel_wire();
}

void Board::declare_socket(Ui& ui, const Socket& socket) {
  const Graph& graph = history_.value;
  const Node& node = graph.at(socket.node);
  box(ui, {.width = socket_side, .height = socket_side, .look = {.radius = socket_side / 2}}, [&] {
    set_floating(ui, {.pivot = {0.5F, 0.5F}, .offset = offset_of(node, socket)});
    const Response response = interact(ui, {.focusable = true, .cursor = Cursor::Crosshair});
    const Input* input = socket.input ? &node.inputs[*socket.input] : nullptr;
    const bool fed = input != nullptr && input->source != NodeId::None;
    semantics(ui, {.role = Role::Button,
                   .name = input != nullptr ? std::string(input->name) + " socket" : "Output",
                   .value = fed ? graph.at(input->source).name : ""});
    const bool starts_wire = loose_ && loose_->from == socket;
    const bool refuses = loose_ && !starts_wire && !graph.can_connect(loose_->from, socket);
    paint_socket(ui, graph.type_of(socket), response.hovered || starts_wire ? 14 : 10,
                 refuses ? 0.25F : 1);
    use_socket(ui, socket, response);
  });
}

void Board::declare_wires(Ui& ui) const {
  const Graph& graph = history_.value;
  for (const Node& node : graph.nodes) {
    for (std::size_t index = 0; index < node.inputs.size(); ++index) {
      const Input& input = node.inputs[index];
      if (input.source == NodeId::None) continue;
      paint_wire(ui, place_of(graph, {input.source}), place_of(graph, {node.id, index}),
                 color_of(input.type, ui.theme()));
    }
  }
  if (!loose_ || !loose_->dragged) return;
  const auto target = socket_near(pointer_);
  const bool refused =
      target && target != loose_->from && !graph.can_connect(loose_->from, *target);
  Vec2 output = place_of(graph, loose_->from);
  Vec2 input = target && !refused ? place_of(graph, *target) : pointer_;
  if (loose_->from.input) std::swap(output, input);
  paint_wire(ui, output, input, refused ? ui.theme().error : ui.theme().text);
}

// Nodes

void Board::declare_input(Ui& ui, Node& node, std::size_t index) {
  Input& input = node.inputs[index];
  row(ui, {.width = grow(), .height = row_height}, [&] {
    label(ui, input.name, {.width = grow(), .color = ui.theme().muted_text});
    if (input.source != NodeId::None) return;
    if (input.type == Type::Colour) {
      record(
          color_field(ui, input.name, input.colour, {.width = 120, .label = LabelPlace::Hidden}));
    } else {
      record(number_field(
          ui, input.name, input.number,
          {.width = 104, .label = LabelPlace::Hidden, .min = -9999, .max = 9999, .decimals = 2}));
    }
  });
}

void Board::declare_result(Ui& ui, const Node& node) {
  struct Shown {
    std::uint64_t revision = 0;
    std::vector<float> profile;
    Texture picture;
  };
  auto& shown = state<Shown>(ui);
  evaluator_.update(history_.value);  // An earlier node may just have been edited.
  const bool stale = std::exchange(shown.revision, evaluator_.revision()) != evaluator_.revision();
  if (node.kind == Kind::Plot) {
    if (stale) shown.profile = evaluator_.profile(node.inputs.front());
    line_plot(ui, "Profile", {{.values = shown.profile}},
              {.height = plot_height,
               .x_start = -1,
               .x_step = 2.0 / (Evaluator::resolution - 1),
               .version = shown.revision});
    return;
  }
  if (shown.picture.id() == TextureId::None) shown.picture = Texture(ui);
  if (stale) shown.picture.replace(evaluator_.picture(node.inputs.front()));
  image(ui, "Picture", shown.picture.id(), {picture_side, picture_side}, {.radius = 4});
}

void Board::use_node(Ui& ui, const Node& node, const Response& response, Vec2 travel) {
  const bool selected = selection.contains(node.id);
  const bool extends = modifiers(ui).shift || modifiers(ui).ctrl;
  if (response.pressed && extends) {
    if (selection.erase(node.id) == 0) selection.insert(node.id);
  } else if ((response.began || response.context_clicked) && !selected) {
    selection = {node.id};
  }
  // A press on a selected node waits for the release, as it could begin a drag of them all.
  if (response.clicked && !extends && !history_.pending()) selection = {node.id};
  if (response.context_clicked) asked_for_menu_ = response.id;
  if (!response.any()) return;
  move_ = {response.began, response.changed, response.committed, response.cancelled};
  travel_ = selection.contains(node.id) ? travel : Vec2{};
}

void Board::declare_node(Ui& ui, Node& node) {
  const Theme& theme = ui.theme();
  const bool selected = selection.contains(node.id);
  const Look look{theme.panel, selected ? theme.focus_ring : theme.field_pressed,
                  theme.panel_radius};
  const BoxOptions options{
      .key = node.id, .width = node_width, .height = rect_of(node).height, .look = look};
  Vec2 moved = node.position;
  const Response response = canvas_item(ui, node.name, moved, options, [&] {
    semantics(ui, {.name = node.name, .selected = selected});
    if (selected) paint(ui, [](Painter& painter) { draw_halo(painter); });
    if (focus == node.id) set_focus(ui, ui.id());
    if (take_key(ui, "enter")) selection = {node.id};
    if (take_key(ui, "space") && selection.erase(node.id) == 0) selection.insert(node.id);
    declare_header(ui, node);
    column(ui, {.width = grow(), .padding = {margin, 4}}, [&] {
      if (const auto& modes = node.blueprint().modes; !modes.empty()) {
        row(ui, {.width = grow(), .height = row_height},
            [&] { record(combo(ui, "Mode", node.mode, modes, {.label = LabelPlace::Hidden})); });
      }
      for (std::size_t index = 0; index < node.inputs.size(); ++index)
        declare_input(ui, node, index);
      if (!node.blueprint().output)
        box(ui, {.width = grow(), .padding = {0, 4}}, [&] { declare_result(ui, node); });
    });
    for (const Socket& socket : sockets_of(node)) declare_socket(ui, socket);
  });
  use_node(ui, node, response, snapped(moved) - node.position);
}

// The canvas

void Board::use_background(Ui& ui, const CanvasResponse& response) {
  if (response.began) before_marquee_ = selection;
  if (response.cancelled) selection = before_marquee_;
  if (!response.marquee) return;
  cancel_wire();
  selection = modifiers(ui).shift || modifiers(ui).ctrl ? before_marquee_ : Selection{};
  for (const Node& node : history_.value.nodes) {
    if (!rect_of(node).intersect(*response.marquee).empty()) selection.insert(node.id);
  }
}

CanvasResponse Board::show(Ui& ui) {
  std::vector<Node>& nodes = history_.value.nodes;
  evaluator_.update(history_.value);
  const CanvasOptions options{
      .max_zoom = 3, .marquee = true, .frame = std::exchange(frame, std::nullopt)};
  CanvasResponse response = canvas(ui, "Graph", view_, options, [&] {
    declare_wires(ui);
    for (Node& node : nodes) declare_node(ui, node);
  });
  pointer_ = response.pointer;
  if (std::exchange(focus, NodeId::None) == NodeId::None && focused_id(ui) == Id::None)
    set_focus(ui, response.id);

  use_background(ui, response);
  if (std::exchange(wire_dropped_, false)) end_wire(socket_near(pointer_));
  if (const Vec2 travel = std::exchange(travel_, {}); travel != Vec2{}) {
    // What moves comes to the front.
    const auto stays = [&](const Node& node) { return !selection.contains(node.id); };
    for (Node& node : std::ranges::stable_partition(nodes, stays))
      node.position = node.position + travel;
  }
  record(std::exchange(move_, {}));
  if (const Id node = std::exchange(asked_for_menu_, Id::None); node != Id::None) {
    response.context_clicked = true;
    response.id = node;
  }
  return response;
}

}  // namespace nodes
