#include <zui/app/app.hpp>

struct Given {
  int argc;
  char** argv;
  double zoom;
  void plot(zui::Ui&, double);
};
