include(ZuiEmbed)
include(ZuiFindFont)

set(inter "https://github.com/rsms/inter/releases, in extras/otf of the archive")
zui_find_font(ZUI_FONT_REGULAR NAMES Inter-Regular.otf Inter-Regular.ttf
  FROM ${inter} PACKAGE fonts-inter)
zui_find_font(ZUI_FONT_SEMIBOLD NAMES Inter-SemiBold.otf Inter-SemiBold.ttf
  FROM ${inter} PACKAGE fonts-inter)
zui_find_font(ZUI_FONT_MONO NAMES JetBrainsMono-Regular.ttf JetBrainsMono-Regular.otf
  FROM "https://github.com/JetBrains/JetBrainsMono/releases, in fonts/ttf of the archive"
  PACKAGE fonts-jetbrains-mono)
zui_find_font(ZUI_FONT_ICONS NAMES MaterialIcons-Regular.ttf
  FROM "https://github.com/google/material-design-icons, in the folder font"
  PACKAGE fonts-material-design-icons-iconfont)

set(files "")
if(WIN32)
  set(files zui::os)
endif()
zui_library(fonts
  SOURCES
    src/atlas.cpp
    src/color_fill.cpp
    src/color_paint.cpp
    src/context_rules.cpp
    src/fallback.cpp
    src/fitter.cpp
    src/font.cpp
    src/glyph_cache.cpp
    src/glyph_table.cpp
    src/line_cache.cpp
    src/number_table.cpp
    src/pair_table.cpp
    src/pieces.cpp
    src/rasterizer.cpp
    src/shaper.cpp
    src/text_engine.cpp
    src/unicode.cpp
  PUBLIC zui::base
  PRIVATE ${files} Freetype::Freetype zui_external::harfbuzz ICU::uc)

zui_embed(zui_fonts regular_font "${ZUI_FONT_REGULAR}")
zui_embed(zui_fonts semibold_font "${ZUI_FONT_SEMIBOLD}")
zui_embed(zui_fonts mono_font "${ZUI_FONT_MONO}")
zui_embed(zui_fonts icon_font "${ZUI_FONT_ICONS}")
