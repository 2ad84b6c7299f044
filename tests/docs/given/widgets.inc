#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  float roughness;
  int mesh, space, material, frame;
  std::vector<std::string> names;
  std::size_t frame_count;
  FunctionRef<std::string_view(std::size_t)> name_of;
  bool options_open, asking, saving, importing, palette_open;
  std::string current_path;
  void add_undo_step(), delete_crate(), save(const std::string&);

  struct Card { int id; std::string name; Vec2 position; float weight; };
  std::vector<Card> cards;
  CanvasView view;
  void select_within(const Rect&);
};
