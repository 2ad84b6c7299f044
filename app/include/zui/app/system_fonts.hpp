#pragma once

#include <memory>

namespace zui {

class FontLookup;

/// Finds the system's fonts through Fontconfig, for ContextOptions::system_fonts. An App has one.
/// It reads nothing until a character is missing, and several contexts may share it.
std::shared_ptr<FontLookup> system_fonts();

}  // namespace zui
