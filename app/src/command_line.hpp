#pragma once

#include <zui/app/app.hpp>

namespace zui::detail {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

/// Prints the help or what is wrong, and then gives the status to exit with as its error.
tl::expected<CommandLine, int> parse_command_line(int argc, const char* const* argv,
                                                  const AppOptions& options);

}  // namespace zui::detail
