zui_library(base PUBLIC glm::glm tl::expected)
