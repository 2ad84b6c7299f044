#pragma once

// Everything that a program with a window needs.

#include <zui/app/app.hpp>
#include <zui/app/remember.hpp>
#include <zui/app/settings.hpp>
#include <zui/app/system_fonts.hpp>
#include <zui/ui/context.hpp>
#include <zui/ui/widgets.hpp>
#include <zui/ui/widgets/viewport.hpp>
