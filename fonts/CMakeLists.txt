include(ZuiEmbed)
include(ZuiFindFont)

zui_find_font(ZUI_FONT_REGULAR PACKAGE fonts-inter NAMES Inter-Regular.otf Inter-Regular.ttf)
zui_find_font(ZUI_FONT_SEMIBOLD PACKAGE fonts-inter NAMES Inter-SemiBold.otf Inter-SemiBold.ttf)
zui_find_font(ZUI_FONT_MONO PACKAGE fonts-jetbrains-mono
  NAMES JetBrainsMono-Regular.ttf JetBrainsMono-Regular.otf)
zui_find_font(ZUI_FONT_ICONS PACKAGE fonts-material-design-icons-iconfont
  NAMES MaterialIcons-Regular.ttf)

zui_library(fonts
  SOURCES
    src/atlas.cpp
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
  PRIVATE Freetype::Freetype PkgConfig::zui_harfbuzz ICU::uc)

zui_embed(zui_fonts regular_font "${ZUI_FONT_REGULAR}")
zui_embed(zui_fonts semibold_font "${ZUI_FONT_SEMIBOLD}")
zui_embed(zui_fonts mono_font "${ZUI_FONT_MONO}")
zui_embed(zui_fonts icon_font "${ZUI_FONT_ICONS}")
