#include <zui/zui.hpp>

struct Given {
  zui::Ui& ui;
};
