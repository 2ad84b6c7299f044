zui_library(testing_gpu OPTIONAL
  SOURCES src/gpu_harness.cpp src/images.cpp src/png.cpp
  PUBLIC zui::testing
  PRIVATE zui::os zui::os_png zui::render PNG::PNG)
# Its files parse many of the same headers.
set_target_properties(zui_testing_gpu PROPERTIES UNITY_BUILD ON)
