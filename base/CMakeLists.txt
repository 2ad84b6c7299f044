zui_library(base SOURCES src/number.cpp PUBLIC glm::glm tl::expected)
