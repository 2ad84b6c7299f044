#include <zui/zui.hpp>

struct Given {
  struct Item { std::string name; };

  zui::Ui& ui;
  float speed;
  bool open, connected;
  Item* target;
  void begin_step(), commit_step(), cancel_step();
};
