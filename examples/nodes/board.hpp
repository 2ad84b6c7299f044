#pragma once

#include <optional>

#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/display.hpp>

#include "evaluate.hpp"
#include "graph.hpp"

namespace nodes {

/// Where a node is on the canvas.
zui::Rect rect_of(const Node& node);
/// The nearest point of the grid that nodes stand on.
zui::Vec2 snapped(zui::Vec2 point);

/// The canvas with its nodes and wires, and what the pointer and the keys do to them.
class Board {
 public:
  Board(History& history, zui::Toasts& toasts) : history_(history), toasts_(toasts) {}

  /// Returns the background's response, with `context_clicked` for the nodes too.
  zui::CanvasResponse show(zui::Ui& ui);
  /// Whether a wire waits for its other end.
  bool wiring() const { return loose_.has_value(); }
  void cancel_wire();

  Selection selection;
  /// What to bring into view, and which node to give the focus, in the next pass.
  std::optional<zui::Rect> frame;
  NodeId focus = NodeId::None;

 private:
  struct LooseWire {
    Socket from{};
    /// Otherwise it was started by a click or a key, and another will end it.
    bool dragged = false;
  };

  void declare_wires(zui::Ui& ui) const;
  void declare_node(zui::Ui& ui, Node& node);
  void declare_input(zui::Ui& ui, Node& node, std::size_t index);
  void declare_result(zui::Ui& ui, const Node& node);
  void declare_socket(zui::Ui& ui, const Socket& socket);
  void use_socket(zui::Ui& ui, const Socket& socket, const zui::Response& response);
  void use_node(zui::Ui& ui, const Node& node, const zui::Response& response, zui::Vec2 travel);
  void use_background(zui::Ui& ui, const zui::CanvasResponse& response);
  void record(const zui::EditPhases& edit);
  std::optional<Socket> socket_near(zui::Vec2 point) const;
  void end_wire(const std::optional<Socket>& target);

  History& history_;
  zui::Toasts& toasts_;
  Evaluator evaluator_;
  zui::CanvasView view_;
  zui::Vec2 pointer_;
  std::optional<LooseWire> loose_;
  Selection before_marquee_;

  // What the nodes were asked in this pass, which is done once they are all declared.
  zui::Vec2 travel_;
  zui::EditPhases move_;
  bool wire_dropped_ = false;
  zui::Id asked_for_menu_ = zui::Id::None;
};

}  // namespace nodes
