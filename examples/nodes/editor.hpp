#pragma once

#include "board.hpp"

namespace nodes {

/// All that the window shows: the board, with its commands, menus and status bar.
class Editor {
 public:
  explicit Editor(const Graph& start = example_graph());
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  void show(zui::Ui& ui);
  const History& history() const { return history_; }
  const Selection& selection() const { return board_.selection; }

 private:
  /// With no position, it finds room in the view.
  void add(Kind kind, std::optional<zui::Vec2> position);
  void duplicate();
  void frame(bool only_selected);
  void edit_commands(zui::Ui& ui);
  void view_commands(zui::Ui& ui);
  void board_menu(zui::Ui& ui, const zui::CanvasResponse& response);
  void status_bar(zui::Ui& ui) const;

  History history_;
  zui::Toasts toasts_;
  Board board_{history_, toasts_};
  /// In canvas points: the view, and where the pointer opened the context menu.
  zui::Rect visible_;
  std::optional<zui::Vec2> menu_point_;
  bool palette_open_ = false;
};

}  // namespace nodes
