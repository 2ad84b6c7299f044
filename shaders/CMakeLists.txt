include(ZuiShaders)

zui_shaders(zui_spirv
  fullscreen.vert
  grid.frag
  mesh.vert
  mesh_mask.frag
  mesh_pick.frag
  mesh_shade.frag
  outline_draw.frag
  outline_spread.frag
  overlay.frag
  overlay_face.vert
  overlay_line.vert
  tone_map.frag
  ui.frag
  ui.vert)
