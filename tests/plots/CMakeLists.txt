zui_test(plots SOURCES axis_test.cpp simple_plot_test.cpp LINK zui::testing)
