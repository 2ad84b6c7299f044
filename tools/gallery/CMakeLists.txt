include(ZuiEmbed)

add_library(zui_gallery STATIC gallery.cpp source_view.cpp)
target_include_directories(zui_gallery PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(zui_gallery PUBLIC zui::app)
zui_configure_target(zui_gallery)
zui_program(zui-gallery INSTALL SOURCES main.cpp LINK zui_gallery zui::app)

# page(name title icon)
# Adds pages/<name>.cpp, which defines gallery::<name>_page(zui::Ui&), and embeds its text. The
# comment at the top of that file is the page's summary. The icon is a Material Icons code point.
macro(page name title icon)
  target_sources(zui_gallery PRIVATE pages/${name}.cpp)
  zui_embed(zui_gallery ${name}_source ${CMAKE_CURRENT_SOURCE_DIR}/pages/${name}.cpp)
  string(APPEND declarations "namespace gallery { void ${name}_page(zui::Ui& ui); }\n"
    "namespace zui::embedded { std::span<const std::uint8_t> ${name}_source(); }\n")
  string(APPEND entries "    {\"${title}\", zui::Icon{0x${icon}}, \"${name}.cpp\",\n"
    "     text_of(zui::embedded::${name}_source()), ${name}_page},\n")
endmacro()

page(buttons "Buttons" F1C1)
page(choices "Choices" E837)
page(text "Text" E264)
page(fields "Fields" E262)
page(editing "Text editing" E745)
page(colors "Colours" E40A)
page(properties "Property grid" E429)
page(toolbars "Toolbars and commands" E869)
page(menus "Menus" E5D2)
page(dialogs "Popups and dialogs" E069)
page(files "File dialogs" E2C8)
page(feedback "Progress and toasts" E7F4)
page(images "Images" E3F4)
page(lists "Lists" E896)
page(tree "Tree" E23E)
page(grid "Grid of tiles" E9B0)
page(table "Table" E265)
page(plots "Plots" E6E1)
page(layout "Layout" E871)
page(containers "Containers" E8F2)
page(tabs "Tabs" E8D8)
page(docking "Docking" E8F1)
page(os_windows "OS windows" E89E)
page(drag_drop "Drag and drop" E945)
page(canvas "Canvas" E97A)
page(painting "Painting" E3AE)
page(paths "Curves and paths" E155)
page(textures "Textures" E421)
page(viewport "Viewport" E9FE)
page(knob "Custom widget" E87B)

configure_file(page_list.cpp.in page_list.cpp @ONLY)
target_sources(zui_gallery PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_list.cpp)

if(EMSCRIPTEN)
  # Whole, these two fonts would make a visitor of the Text page fetch 16 MB.
  set(large_fonts ${ZUI_WEB_FONTS})
  list(FILTER large_fonts INCLUDE REGEX "NotoColorEmoji|wqy-microhei")
  find_program(ZUI_HB_SUBSET hb-subset REQUIRED)
  foreach(font IN LISTS large_fonts)
    get_filename_component(name ${font} NAME_WE)
    list(APPEND subsets ${CMAKE_CURRENT_BINARY_DIR}/gallery-${name}.ttf)
    add_custom_command(OUTPUT gallery-${name}.ttf DEPENDS pages/text.cpp VERBATIM
      COMMAND ${ZUI_HB_SUBSET} ${font} --text-file ${CMAKE_CURRENT_SOURCE_DIR}/pages/text.cpp
        --output-file gallery-${name}.ttf)
  endforeach()
  # A page starts with no files, which would leave the file dialogs nothing to show.
  foreach(name scene props/barrel props/crate props/lantern levels/courtyard levels/harbour)
    file(CONFIGURE OUTPUT samples/${name}.gltf CONTENT [[{"asset": {"version": "2.0"}}]])
  endforeach()
  target_link_options(zui-gallery PRIVATE
    --embed-file=${CMAKE_CURRENT_BINARY_DIR}/samples@/home/web_user)
  zui_web_page(zui-gallery TITLE "ZUI Gallery" FONTS ${subsets})
endif()
