#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <zui/ui/dock_layout.hpp>

namespace zui {
namespace detail {
class SettingsStore;
}

/// The user's choice of theme. `Program` is the one that the program starts with. `System`
/// is the dark or the light one, as the desktop prefers, and the program's where it does not say.
enum class ThemeChoice : std::uint8_t { Program, Dark, Light, HighContrast, System };

/// What the user has chosen for the whole window.
struct Preferences {
  static constexpr float min_scale = 0.5F;
  static constexpr float max_scale = 4;

  /// The magnification, which multiplies the display's own scale.
  float ui_scale = 1;
  /// The theme. Default: the program's own.
  ThemeChoice theme = ThemeChoice::Program;
  /// Whether transitions end at once.
  bool reduced_motion = false;

  friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// A program's folder for settings: `$XDG_CONFIG_HOME/program`, or else `~/.config/program`; on
/// Windows, `%APPDATA%\program`. It is empty when the environment names none of them.
std::string config_folder(std::string_view program);

/// Keeps preferences, dock layouts, remembered values and recent folders in a folder, which it
/// creates when there is something to save. Each file is replaced atomically. One that cannot be
/// understood is renamed, never overwritten. An App has one of these; a host with a loop of its own
/// can have one too.
class Settings {
 public:
  /// Reads the preferences in `folder`. With an empty one, nothing is read or written.
  explicit Settings(std::string folder = {});
  Settings(Settings&& other) noexcept;
  Settings& operator=(Settings&& other) noexcept;
  ~Settings();

  const std::string& folder() const;
  const Preferences& preferences() const;
  /// Replaces the preferences. The scale is clamped to its limits.
  void set_preferences(const Preferences& preferences);
  /// Says whether the desktop prefers dark, for ThemeChoice::System. An App does this itself.
  void set_system_dark(bool dark);

  /// Runs `body`, the whole UI. Then it applies the theme, declares the commands for the scale and
  /// the theme, and saves what has been still for half a second. The scale is the host's to apply.
  void run(Ui& ui, FunctionRef<void()> body);
  /// Saves the changes that run() has not saved yet. Call it before the program ends.
  void save();
  /// What went wrong since the last call, in words for the user.
  std::vector<std::string> take_messages();

 private:
  std::shared_ptr<detail::SettingsStore> store_;
};

// These reach the Settings that are running the UI, such as the App's. Without any, they do
// nothing.

/// Keeps a dock layout between runs. Call it in every pass, before dock_space(). The first call
/// takes `layout` as the default, and replaces it with the one saved as `name.dock`, if any; from
/// then on, changes are saved.
void remember_layout(Ui& ui, DockLayout& layout, std::string_view name = "layout");

/// The user's preferences.
Preferences preferences(Ui& ui);
/// Replaces the user's preferences, as Settings::set_preferences does.
void set_preferences(Ui& ui, const Preferences& preferences);

}  // namespace zui
