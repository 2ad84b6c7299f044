find_package(PNG REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

zui_program(zui-embed SOURCES host.cpp main.cpp LINK zui::ui zui::render Vulkan::Vulkan PNG::PNG)
target_compile_options(zui-embed PRIVATE -Wno-missing-field-initializers)
