#pragma once

#include <string_view>

#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

namespace gallery {

// Pages are read as the manual, so they leave the prefix out.
using namespace zui;

/// One part of a page: a heading over a column.
void example(Ui& ui, std::string_view title, FunctionRef<void()> body,
             CallSite site = CallSite::current());

/// A muted, wrapped remark.
void note(Ui& ui, std::string_view text, CallSite site = CallSite::current());

}  // namespace gallery
