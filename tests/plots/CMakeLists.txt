zui_test(plots
  SOURCES ../support/allocations.cpp axis_test.cpp data_test.cpp input_test.cpp simple_plot_test.cpp
  LINK zui::testing)
