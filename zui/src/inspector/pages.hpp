#pragma once

// What the inspector shows. Each function declares boxes in `ui` about another UI's tree.

#include <string_view>
#include <vector>

#include "frame/core.hpp"
#include "inspector/frame_log.hpp"

namespace zui::detail {

/// What the user did in this pass with the names of boxes.
struct BoxLinks {
  Id hovered = Id::None;
  Id clicked = Id::None;
};

// parts.cpp

/// A value beside its name, which are also its semantics.
void info_row(Ui& ui, std::string_view name, std::string_view value, FontId font = FontId::Regular,
              CallSite site = CallSite::current());
/// The same for a box, as a link to it; "none" for null.
void box_link_row(Ui& ui, std::string_view name, const Tree& tree, const Node* node,
                  BoxLinks& links, CallSite site = CallSite::current());
void caption(Ui& ui, std::string_view text, CallSite site = CallSite::current());
/// A raised column, which an `alarm` colour marks as trouble.
void card(Ui& ui, Color alarm, FunctionRef<void()> body, CallSite site = CallSite::current());
/// A heading over wrapped text. The text is the value of a label called `name`.
void message_card(Ui& ui, std::string_view name, std::string_view heading, std::string_view text,
                  Color alarm = {}, CallSite site = CallSite::current());
/// Marks a box and its padding on the window, with its name and size.
void highlight(Ui& ui, const Tree& tree, const Node& node);

// box_page.cpp

void box_details(Ui& ui, const Tree& tree, const Node& node, BoxLinks& links);

// frame_page.cpp

void frame_page(Ui& ui, const Core& program, const FrameLog& log);
/// The first few boxes that have something to show and no area to show it in.
void find_zero_area(const Tree& tree, std::vector<const Node*>& found);
void problems_page(Ui& ui, const Core& program, std::span<const Node* const> zero_area,
                   BoxLinks& links);

}  // namespace zui::detail
