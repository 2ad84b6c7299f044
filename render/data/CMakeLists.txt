zui_library(render_data
  SOURCES
    src/damage.cpp
    src/frame.cpp
    src/images.cpp
    src/pick.cpp
    src/triangles/areas.cpp
    src/triangles/atlas.cpp
    src/triangles/figure.cpp
    src/triangles/images.cpp
    src/triangles/mesh_writer.cpp
    src/triangles/polygon.cpp
    src/triangles/segment.cpp
    src/triangles/tessellator.cpp
    src/triangles/triangle.cpp
    src/ui_features.cpp
  PUBLIC zui::base)
