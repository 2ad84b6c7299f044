zui_library(gizmo_core
  SOURCES
    src/math/camera.cpp
    src/math/linear.cpp
    src/handles/hit_test.cpp
    src/handles/layout.cpp
    src/handles/meshes.cpp
    src/handles/picture.cpp
    src/handles/triangulate.cpp
    src/drag/batch.cpp
    src/drag/drag.cpp
    src/drag/gizmo.cpp
    src/drag/readout.cpp
    src/drag/selection.cpp
    src/drag/tracker.cpp
    src/drag/typed_number.cpp
  PUBLIC zui::base)
