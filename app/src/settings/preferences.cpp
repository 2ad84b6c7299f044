#include "settings/preferences.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <zui/app/remember.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/settings_reader.hpp>
#include <zui/ui/widgets/file_dialog_host.hpp>

#include "os/text.hpp"

namespace zui::detail {
namespace {

constexpr std::string_view preferences_signature = "zui-preferences";
constexpr std::string_view recent_folders_signature = "zui-recent-folders";
constexpr std::array scale_steps{0.5F, 0.67F, 0.8F, 0.9F, 1.0F, 1.1F, 1.25F,
                                 1.5F, 1.75F, 2.0F, 2.5F, 3.0F, 4.0F};

struct ThemeName {
  ThemeChoice choice;
  std::string_view word;
  std::string_view command;
};

constexpr std::array<ThemeName, 5> theme_names{
    {{ThemeChoice::Program, "default", "Default theme"},
     {ThemeChoice::Dark, "dark", "Dark theme"},
     {ThemeChoice::Light, "light", "Light theme"},
     {ThemeChoice::HighContrast, "high-contrast", "High-contrast theme"},
     {ThemeChoice::System, "system", "System theme"}}};

std::optional<float> scale_from(std::string_view word) {
  std::string text(word);
  std::ranges::replace(text, ',', '.');
  const auto scale = static_cast<float>(os::read_number(text).value_or(0));
  if (scale >= Preferences::min_scale && scale <= Preferences::max_scale) return scale;
  return std::nullopt;
}

Result<> read_preference(Preferences& read, std::string_view key, std::string_view value) {
  if (key == "scale") {
    const std::optional<float> scale = scale_from(value);
    if (!scale) return fail("expected a scale from 0.5 to 4");
    read.ui_scale = *scale;
  } else if (key == "theme") {
    const auto name = std::ranges::find(theme_names, value, &ThemeName::word);
    if (name == theme_names.end())
      return fail("expected default, dark, light, high-contrast or system");
    read.theme = name->choice;
  } else if (key == "reduced-motion") {
    if (value != "on" && value != "off") return fail("expected on or off");
    read.reduced_motion = value == "on";
  }
  return {};
}

float stepped_scale(Ui& ui, float scale) {
  const auto larger = std::ranges::upper_bound(scale_steps, scale);
  const auto not_smaller = std::ranges::lower_bound(scale_steps, scale);
  const bool can_grow = larger != scale_steps.end();
  const auto runs = [&](Command declared) {
    declared.fallback = true;
    return command(ui, declared);
  };
  if (runs({"Larger interface", "ctrl+=", "ctrl+plus", Icon::Add, !can_grow})) scale = *larger;
  if (runs({.shortcut = "ctrl+shift+=", .disabled = !can_grow})) scale = *larger;
  const bool can_shrink = not_smaller != scale_steps.begin();
  if (runs({"Smaller interface", "ctrl+-", {}, Icon::Remove, !can_shrink})) {
    scale = *(not_smaller - 1);
  }
  return runs({.name = "Normal interface size", .shortcut = "ctrl+0"}) ? 1 : scale;
}

bool same_look(Theme a, const Theme& b) {
  a.reduced_motion = b.reduced_motion;
  return with_sizes_of(a, b) == b;
}

}  // namespace

std::string preferences_text(const Preferences& preferences) {
  std::array<char, 32> scale{};
  std::to_chars(scale.data(), &scale.back(), preferences.ui_scale);
  return std::string(preferences_signature) + " 1\nscale " + scale.data() + "\ntheme " +
         std::string(theme_names.at(static_cast<std::size_t>(preferences.theme)).word) +
         "\nreduced-motion " + (preferences.reduced_motion ? "on\n" : "off\n");
}

Result<Preferences> parse_preferences(std::string_view text) {
  if (text.size() > max_preferences_bytes) return fail("it is longer than 64 KiB");
  SettingsReader reader(text);
  reader.heading(preferences_signature, 1, "a preferences file");
  Preferences read;
  for (std::string_view key = reader.word(); !key.empty(); key = reader.word()) {
    const Result<> taken = read_preference(read, key, reader.rest_of_line());
    if (!taken) reader.refuse(taken.error().message);
  }
  return reader.status().map([&] { return read; });
}

std::string recent_folders_text(const std::vector<std::string>& folders) {
  std::string text = std::string(recent_folders_signature) + " 1\n";
  for (const std::string& folder : folders) {
    SettingsWriter(text).text(folder);
    text += '\n';
  }
  return text;
}

Result<std::vector<std::string>> parse_recent_folders(std::string_view text) {
  if (text.size() > max_recent_folders_bytes) return fail("it is longer than 1 MiB");
  SettingsReader reader(text);
  reader.heading(recent_folders_signature, 1, "a list of recent folders");
  std::vector<std::string> folders;
  while (!SettingsReader(reader).word().empty()) {
    std::string folder = reader.text();
    if (folders.size() < FileDialogHost::max_recent_folders &&
        std::ranges::count(folders, folder) == 0) {
      folders.push_back(std::move(folder));
    }
  }
  return reader.status().map([&] { return folders; });
}

Theme with_sizes_of(Theme colors, const Theme& sizes) {
  for (const auto length :
       {&Theme::font_size, &Theme::icon_size, &Theme::row_height, &Theme::control_radius,
        &Theme::panel_radius, &Theme::gutter, &Theme::label_width, &Theme::control_padding,
        &Theme::field_padding, &Theme::panel_padding, &Theme::gap, &Theme::icon_gap}) {
    colors.*length = sizes.*length;
  }
  return colors;
}

Theme chosen_theme(const Preferences& preferences, const Theme& own, ThemeChoice system) {
  Theme theme = own;
  switch (preferences.theme == ThemeChoice::System ? system : preferences.theme) {
    case ThemeChoice::Program:
    case ThemeChoice::System: break;
    case ThemeChoice::Dark: theme = dark_theme(); break;
    case ThemeChoice::Light: theme = light_theme(); break;
    case ThemeChoice::HighContrast: theme = high_contrast_theme(); break;
  }
  theme = with_sizes_of(theme, own);
  theme.reduced_motion = own.reduced_motion || preferences.reduced_motion;
  return theme;
}

Preferences preference_commands(Ui& ui, Preferences preferences, const Theme& own,
                                ThemeChoice system) {
  preferences.ui_scale = stepped_scale(ui, preferences.ui_scale);
  const bool own_is_stock = same_look(own, dark_theme()) || same_look(own, light_theme()) ||
                            same_look(own, high_contrast_theme());
  for (const ThemeName& name : theme_names) {
    if (name.choice == ThemeChoice::Program && own_is_stock) continue;
    const bool shown =
        preferences.theme == ThemeChoice::System || name.choice == ThemeChoice::System
            ? name.choice == preferences.theme
            : same_look(chosen_theme({.theme = name.choice}, own, system), ui.theme());
    if (!command(ui, {.name = name.command, .checked = shown})) continue;
    preferences.theme = name.choice;
    ui.set_theme(chosen_theme(preferences, own, system));
  }
  if (command(ui, {.name = "Reduce motion", .checked = preferences.reduced_motion})) {
    preferences.reduced_motion = !preferences.reduced_motion;
  }
  return preferences;
}

}  // namespace zui::detail
