add_library(zui_gallery STATIC gallery.cpp source_view.cpp)
target_include_directories(zui_gallery PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(zui_gallery PUBLIC zui::ui)
zui_configure_target(zui_gallery)
zui_program(zui-gallery SOURCES main.cpp LINK zui_gallery zui::app)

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
page(fields "Fields" E262)
page(colors "Colours" E40A)
page(properties "Property grid" E429)
page(toolbars "Toolbars and commands" E869)
page(menus "Menus" E5D2)
page(dialogs "Popups and dialogs" E069)
page(files "File dialogs" E2C8)
page(feedback "Progress and toasts" E7F4)
page(images "Images" E3F4)
page(plots "Plots" E6E1)
page(layout "Layout" E871)
page(containers "Containers" E8F2)
page(canvas "Canvas" E97A)
page(painting "Painting" E3AE)
page(viewport "Viewport" E9FE)
page(knob "Custom widget" E87B)

configure_file(page_list.cpp.in page_list.cpp @ONLY)
target_sources(zui_gallery PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_list.cpp)
