#include <zui/app/app.hpp>
#include <zui/testing/harness.hpp>
#include <cstdio>

struct Given {
  int argc;
  char** argv;
  zui::UiFunction body;
  zui::testing::Harness harness;
};
