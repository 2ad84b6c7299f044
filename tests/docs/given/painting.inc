#include <zui/ui/paint.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  Painter& painter;
  float progress;
  Color color;
  Image image, corner;
};
