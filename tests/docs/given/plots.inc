#include <zui/zui.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  std::vector<double> times, levels;
  std::vector<float> cpu, gpu;
  std::vector<int> counts, sizes;
  std::uint64_t revision;
  AxisView view;
  double crash_time, cutoff;

  void begin_step();
  void commit_step();
  void cancel_step();
};
