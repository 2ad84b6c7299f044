#include <zui/testing/harness.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <algorithm>
#include <cmath>

using namespace zui;

struct Given {
  Ui& ui;
};
