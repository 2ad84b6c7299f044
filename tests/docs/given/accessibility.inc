#include <zui/ui/interact.hpp>
#include <zui/ui/semantics.hpp>
#include <algorithm>

struct Given {
  zui::Ui& ui;
  double angle;
};
