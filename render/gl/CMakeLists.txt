zui_library(render_gl
  SOURCES
    src/device.cpp
    src/host_state.cpp
    src/kept_image.cpp
    src/programs.cpp
    src/renderer.cpp
    src/textures.cpp
    src/ui_drawer.cpp
  PUBLIC zui::render_data)
# Its files all parse the same headers.
set_target_properties(zui_render_gl PROPERTIES UNITY_BUILD ON)

# OpenGL compiles the text of Vulkan's shaders. It has no #include, so programs.cpp joins the files.
foreach(file common.glsl ui.glsl ui.vert ui.frag)
  set(path ${PROJECT_SOURCE_DIR}/shaders/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(REGEX REPLACE "#(version|include)[^\n]*" "" text "${text}")
  file(CONFIGURE OUTPUT glsl/${file}.inc CONTENT "R\"glsl(@text@)glsl\"\n" @ONLY)
endforeach()
target_include_directories(zui_render_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
