zui_test(render_data
  SOURCES ../support/allocations.cpp rasteriser.cpp render_data_test.cpp triangles_test.cpp
  LINK zui::render_data)
