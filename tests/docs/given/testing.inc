#include <zui/testing_gpu/gpu_harness.hpp>

struct Given {
  zui::testing::Harness harness;
  zui::UiFunction form;
};
