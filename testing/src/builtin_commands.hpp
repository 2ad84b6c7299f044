#pragma once

#include <vector>

#include <zui/testing/script.hpp>

namespace zui::testing::detail {

/// The commands that every program's scripts have.
std::vector<ScriptCommand> builtin_commands();

}  // namespace zui::testing::detail
