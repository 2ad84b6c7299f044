#pragma once

// Boxes and their options, in words.

#include <string>

#include "tree/tree.hpp"

namespace zui::detail {

/// With at most two decimals, in any locale.
std::string format_number(double number);
/// "120 × 24".
std::string format_extent(Vec2 size);
/// As it is written in code: "grow().at_least(48)".
std::string format_size(const Size& size);
/// "main.cpp:12".
std::string format_site(CallSite site);
std::string_view format_flow(Flow flow);
/// The start of `text`, on one line, in quotes.
std::string format_text(std::string_view text);
/// `button "Save"`, or for a box without semantics, its text or its flow.
std::string title_of(const Tree& tree, const Node& node);

/// Whether the toolkit's own code declared the box, as a part of a widget.
bool is_widget_part(const Node& node);
/// `node`, or the nearest box around it that the program's own code declared.
const Node& caller_of(const Node& node);

}  // namespace zui::detail
