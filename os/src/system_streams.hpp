#pragma once

// What streams.cpp and each system do for one another.

#include "os/streams.hpp"

namespace zui::os {

tl::expected<File, std::error_code> open_stream(Path path, Access access);
/// Has a program with no console of its own read from its parent's, and hear Ctrl+C there.
void join_console();

/// Such as "cannot read a.script: Permission denied".
tl::unexpected<Error> cannot(std::string_view action, std::string_view name, std::error_code error);

}  // namespace zui::os
