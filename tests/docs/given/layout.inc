#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  std::string name, query, notes;
  std::vector<std::string> tags;
  float sidebar;
  void files(Ui&), details(Ui&), preview(Ui&);
};
