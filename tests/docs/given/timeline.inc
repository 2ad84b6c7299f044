#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  TimelineData data;
  TimelineState shown;
  LaneIndex thread;
  std::string query;
  std::vector<std::string> files;
  std::vector<double> times, bytes;
  double now;

  void begin_step();
  void commit_step();
  void cancel_step();
  void pose(double time);
};
