#include <zui/zui.hpp>

using namespace zui;

struct Given {
  int argc;
  char** argv;
  Ui& ui;
  std::size_t active;
  float zoom;
  void outliner(Ui&), scene(Ui&), general(Ui&), light(Ui&);
};
