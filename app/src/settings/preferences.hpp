#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <zui/app/settings.hpp>

namespace zui::detail {

constexpr std::size_t max_preferences_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_recent_folders_bytes = std::size_t{1024} * 1024;

std::string preferences_text(const Preferences& preferences);
/// Lines that it does not know are passed over.
Result<Preferences> parse_preferences(std::string_view text);

std::string recent_folders_text(const std::vector<std::string>& folders);
Result<std::vector<std::string>> parse_recent_folders(std::string_view text);

/// `colors`, with the lengths of `sizes`.
Theme with_sizes_of(Theme colors, const Theme& sizes);
/// The theme that the preferences make of the program's own. It keeps that one's sizes.
/// `system` is the choice that ThemeChoice::System stands for.
Theme chosen_theme(const Preferences& preferences, const Theme& own, ThemeChoice system);
/// Declares the commands for the preferences, and returns them as those leave them.
Preferences preference_commands(Ui& ui, Preferences preferences, const Theme& own,
                                ThemeChoice system);

}  // namespace zui::detail
