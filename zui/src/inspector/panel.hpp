#pragma once

#include <optional>

#include "frame/core.hpp"
#include "inspector/box_model.hpp"
#include "inspector/frame_log.hpp"
#include "inspector/pages.hpp"

namespace zui::detail {

/// The inspector's UI function, and what it remembers.
class Panel {
 public:
  Panel(const Core& program, const FrameLog& log);

  /// Starts with the box at that place selected, once there is a frame to find it in.
  void start_at(std::optional<Vec2d> pointer) { start_ = pointer; }
  /// Call it after each of the program's frames, before show().
  void begin_frame();
  void show(Ui& ui);

  /// Stops picking, or else gives the keyboard back.
  void step_back();
  bool closed() const { return closed_; }

  bool has_keyboard = false;

 private:
  enum class Page : std::uint8_t { Boxes, Frame, Problems };

  const Node* box_at(Vec2d position) const;
  void select(Id id);
  Id pick(Ui& ui);
  void content(Ui& ui, float width);
  void title_bar(Ui& ui, float width);
  void page_switch(Ui& ui);
  void box_tree(Ui& ui);
  void boxes_page(Ui& ui);
  void footer(Ui& ui);

  const Core& program_;
  const FrameLog& log_;
  BoxModel model_;
  ExpandedNodes expanded_;
  BoxLinks links_;
  std::vector<const Node*> zero_area_;

  Page page_ = Page::Boxes;
  std::optional<Vec2d> start_;
  std::optional<TreeKey> reveal_;
  /// The box whose row or link the pointer is on.
  Id previewed_ = Id::None;
  /// From the window's top right corner.
  Vec2 offset_;
  Vec2 offset_at_press_;
  std::optional<float> tree_height_;
  bool picking_ = false;
  bool closed_ = false;
};

}  // namespace zui::detail
