#include <zui/testing/harness.hpp>
#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  bool open, asking;
  std::string notes;
  DockLayout layout;
  testing::Harness& harness;
};
