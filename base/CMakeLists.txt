find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

add_library(zui_base INTERFACE)
add_library(zui::base ALIAS zui_base)
set_target_properties(zui_base PROPERTIES EXPORT_NAME base)
target_include_directories(zui_base INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(zui_base INTERFACE glm::glm tl::expected)
target_compile_features(zui_base INTERFACE cxx_std_20)
