#pragma once

#include <string_view>

#include <zui/ui/ui.hpp>

namespace gallery {

/// Fills the current box, a column, with coloured C++ under a bar with its name and a copy button.
void source_view(zui::Ui& ui, std::string_view file, std::string_view source);

}  // namespace gallery
