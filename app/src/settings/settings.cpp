#include <algorithm>
#include <utility>

#include <zui/app/settings.hpp>
#include <zui/app/settings_file.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/file_dialog_host.hpp>

#include "os/files.hpp"
#include "settings/preferences.hpp"
#include "settings/remembered_values.hpp"

namespace zui {
namespace {

/// Renames the file to a name that is free, and returns that.
Result<std::string> set_aside(const std::string& path) {
  std::string aside = path + ".unreadable";
  for (int number = 2; os::name_is_taken(aside); ++number) {
    aside = path + ".unreadable-" + std::to_string(number);
  }
  const std::error_code error = os::rename_file(path, aside);
  if (error) return fail("cannot rename " + path + ": " + error.message());
  return aside;
}

}  // namespace

std::string config_folder(std::string_view program) {
  const std::string home = os::config_home();
  return home.empty() ? home : home + '/' + std::string(program);
}

Result<std::string> read_settings_file(const std::string& path, std::size_t limit) {
  return os::read_file(path, limit).map_error([&](const Error& error) {
    return Error{"cannot read " + path + ": " + error.message};
  });
}

Result<> write_settings_file(const std::string& path, std::string_view text) {
  os::create_private_folders(os::folder_of(path));
  const Result<os::FileStamp> written = os::replace_file(path, text);
  return written ? Result<>() : fail("cannot write " + path + ": " + written.error().message);
}

class detail::SettingsStore {
 public:
  /// The window's state, through which any box finds the store.
  struct Link {
    std::weak_ptr<SettingsStore> store{};
  };

  explicit SettingsStore(std::string path) : folder(std::move(path)) {
    preferences_file_ = open("preferences", detail::max_preferences_bytes, [&](auto text) {
      return detail::parse_preferences(text).map([&](Preferences read) { preferences = read; });
    });
    recent_file_ = open("recent-folders", detail::max_recent_folders_bytes, [&](auto text) {
      return detail::parse_recent_folders(text).map([&](const auto& read) { recent_ = read; });
    });
    values_file_ = open("values", detail::RememberedValues::max_bytes,
                        [&](auto text) { return values.parse(text); });
  }

  static std::shared_ptr<SettingsStore> of(Ui& ui) {
    const auto* link = enclosing_state<Link>(ui);
    return link != nullptr ? link->store.lock() : nullptr;
  }

  void set_preferences(Preferences wanted) {
    wanted.ui_scale = wanted.ui_scale > 0 ? wanted.ui_scale : 1;
    wanted.ui_scale = std::clamp(wanted.ui_scale, Preferences::min_scale, Preferences::max_scale);
    if (std::exchange(preferences, wanted) != wanted) note_change(preferences_file_);
  }

  /// A file dialog only ever adds to its list, so an empty one is that of a new context.
  void share_recent_folders(Ui& ui) {
    std::vector<std::string>& shown = detail::file_dialog_host(ui).recent_folders;
    if (shown == recent_) return;
    if (shown.empty()) {
      shown = recent_;
    } else {
      recent_ = shown;
      note_change(recent_file_);
    }
  }

  void update(Ui& ui) {
    own_theme_ = detail::with_sizes_of(own_theme_.value_or(ui.theme()), ui.theme());
    set_preferences(detail::preference_commands(ui, preferences, *own_theme_, system_theme));
    // Only a change is applied, which leaves a program free to set the theme itself.
    const Preferences before = std::exchange(applied_, preferences);
    const bool system_changed = std::exchange(applied_system_, system_theme) != system_theme;
    if (before.theme != applied_.theme || before.reduced_motion != applied_.reduced_motion ||
        (system_changed && applied_.theme == ThemeChoice::System)) {
      ui.set_theme(detail::chosen_theme(preferences, *own_theme_, system_theme));
    }

    if (std::exchange(changed_, false)) due_ = ui.now() + save_delay;
    if (!due_ || pointer_captured(ui)) return;
    ui.now() < *due_ ? ui.wake_at(*due_) : save();
  }

  void remember(Ui& ui, DockLayout& layout, std::string_view name) {
    const auto known = std::ranges::find(layouts_, name, &Remembered::name);
    if (known == layouts_.end()) {
      const auto read = [&](std::string_view text) {
        return parse_dock_layout(text).map([&](DockLayout&& stored) {
          add_missing_panels(stored, layout);
          layout = std::move(stored);
        });
      };
      SettingsFile file = open(std::string(name) + ".dock", max_dock_text_bytes, read);
      layouts_.push_back({std::string(name), std::move(file), layout});
      ui.request_pass();
    } else if (known->layout != layout) {
      known->layout = layout;
      note_change(known->file);
    }
  }

  void remember(Ui& ui, const detail::RememberedValues::Variable& variable) {
    const Result<bool> changed = values.exchange(ui, variable);
    if (!changed) {
      messages.push_back(folder + "/values: " + changed.error().message + "; using the default " +
                         "for \"" + std::string(variable.name) + '"');
    } else if (*changed) {
      note_change(values_file_);
    }
  }

  void save() {
    due_.reset();
    write(values_file_, [&] { return values.text(); });
    write(preferences_file_, [&] { return detail::preferences_text(preferences); });
    write(recent_file_, [&] { return detail::recent_folders_text(recent_); });
    for (Remembered& kept : layouts_) write(kept.file, [&] { return to_string(kept.layout); });
  }

  const std::string folder;
  Preferences preferences;
  /// What ThemeChoice::System stands for.
  ThemeChoice system_theme = ThemeChoice::Program;
  std::vector<std::string> messages;
  detail::RememberedValues values;

 private:
  static constexpr Seconds save_delay{0.5};

  struct SettingsFile {
    /// Empty when it must not be written.
    std::string path{};
    std::size_t limit = 0;
    bool unsaved = false;
    bool failure_told = false;
  };
  struct Remembered {
    std::string name{};
    SettingsFile file{};
    DockLayout layout{};
  };

  void note_change(SettingsFile& file) {
    if (!file.path.empty()) file.unsaved = changed_ = true;
  }

  SettingsFile open(const std::string& name, std::size_t limit,
                    FunctionRef<Result<>(std::string_view)> read) {
    if (folder.empty()) return {};
    const std::string path = folder + '/' + name;
    if (os::kind_of(path) == os::PathKind::Missing) return {path, limit};
    const Result<std::string> text = read_settings_file(path, limit + 1);
    if (!text) {
      messages.push_back(text.error().message + "; using the default, and not saving changes");
      return {};
    }
    const Result<> understood = read(*text);
    if (understood) return {path, limit};
    const Result<std::string> aside = set_aside(path);
    messages.push_back(path + ": " + understood.error().message + "; using the default" +
                       (aside ? ", and keeping the file as " + aside->substr(folder.size() + 1)
                              : ", and not saving changes: " + aside.error().message));
    return {aside ? path : "", limit};
  }

  // A file that could not be written stays unsaved, for the next change or the end to try again.
  void write(SettingsFile& file, FunctionRef<std::string()> text) {
    if (!file.unsaved) return;
    const std::string whole = text();
    // The next run would refuse all of it.
    const Result<> written = whole.size() > file.limit
                                 ? fail("cannot write " + file.path + ": it would be longer than " +
                                        std::to_string(file.limit / 1024) + " KiB")
                                 : write_settings_file(file.path, whole);
    file.unsaved = !written;
    if (!written && !file.failure_told) messages.push_back(written.error().message);
    file.failure_told = !written;
  }

  SettingsFile preferences_file_;
  SettingsFile recent_file_;
  SettingsFile values_file_;
  std::vector<std::string> recent_;
  std::vector<Remembered> layouts_;
  std::optional<Theme> own_theme_;
  Preferences applied_;
  ThemeChoice applied_system_ = ThemeChoice::Program;
  bool changed_ = false;
  std::optional<Seconds> due_;
};

using detail::SettingsStore;

Settings::Settings(std::string folder)
    : store_(std::make_shared<SettingsStore>(std::move(folder))) {}
Settings::Settings(Settings&& other) noexcept = default;
Settings& Settings::operator=(Settings&& other) noexcept = default;
Settings::~Settings() = default;

const std::string& Settings::folder() const { return store_->folder; }

const Preferences& Settings::preferences() const { return store_->preferences; }

void Settings::set_preferences(const Preferences& preferences) {
  store_->set_preferences(preferences);
}

void Settings::set_system_dark(bool dark) {
  store_->system_theme = dark ? ThemeChoice::Dark : ThemeChoice::Light;
}

void Settings::run(Ui& ui, FunctionRef<void()> body) {
  state<SettingsStore::Link>(ui).store = store_;
  store_->values.begin_pass();
  store_->share_recent_folders(ui);
  body();
  store_->share_recent_folders(ui);
  store_->update(ui);
}

void Settings::save() { store_->save(); }

std::vector<std::string> Settings::take_messages() { return std::exchange(store_->messages, {}); }

void remember_layout(Ui& ui, DockLayout& layout, std::string_view name) {
  if (const auto store = SettingsStore::of(ui)) store->remember(ui, layout, name);
}

void detail::remember(Ui& ui, std::string_view name, const void* variable,
                      FunctionRef<void(SettingsWriter&)> write,
                      FunctionRef<void(SettingsReader&)> read, CallSite site) {
  if (const auto store = SettingsStore::of(ui)) {
    store->remember(ui, {name, variable, write, read, site});
  }
}

Preferences preferences(Ui& ui) {
  const auto store = SettingsStore::of(ui);
  return store ? store->preferences : Preferences{};
}

void set_preferences(Ui& ui, const Preferences& preferences) {
  const auto store = SettingsStore::of(ui);
  if (!store || store->preferences == preferences) return;
  const Preferences before = store->preferences;
  store->set_preferences(preferences);
  if (store->preferences != before) ui.request_pass();
}

}  // namespace zui
