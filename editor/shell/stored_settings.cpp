#include "stored_settings.hpp"

#include <cmath>
#include <iomanip>
#include <limits>
#include <sstream>
#include <unordered_map>
#include <utility>

#include <zui/app/settings_file.hpp>
#include <zui/gizmo/tools.hpp>

namespace editor {

using namespace zui;

namespace {

constexpr std::size_t most_recent_files = 10;
constexpr std::string_view settings_kind = "zui-editor-settings";
constexpr int settings_version = 1;
constexpr std::size_t largest_settings = std::size_t{256} << 20U;

/// Hands `read` each word of the file that it has not itself taken. A file that is missing, or of
/// another version, has none.
void read_settings(const std::string& path,
                   FunctionRef<void(std::string_view, SettingsReader&)> read) {
  const std::string text = read_settings_file(path, largest_settings).value_or("");
  SettingsReader words(text);
  if (words.version(settings_kind) != settings_version) return;
  for (std::string_view word = words.word(); !word.empty(); word = words.word()) read(word, words);
}

/// A stream whose numbers read back exactly.
std::ostringstream exact_stream() {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  return text;
}

/// FNV-1a, which unlike std::hash is the same in every build.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

struct General {
  std::vector<std::string> recent;
  gizmo::Snap snap;
  std::string assets;
};

General read_general(const std::string& folder) {
  General general;
  read_settings(folder + "/editor", [&](std::string_view word, SettingsReader& words) {
    if (word == "recent") general.recent.push_back(words.text());
    if (word == "assets") general.assets = words.text();
    if (word != "snap") return;
    gizmo::Snap snap;
    for (double* step : {&snap.metres, &snap.degrees, &snap.ratio}) *step = words.number();
    snap.absolute = words.integer() != 0;
    if (words.status() && snap.metres >= 0 && snap.degrees >= 0 && snap.ratio >= 0)
      general.snap = snap;
  });
  std::erase(general.recent, "");
  return general;
}

void write_camera(std::ostream& text, std::size_t index, const ViewCamera& view) {
  const Camera& camera = view.camera();
  text << "camera " << index << ' ' << (camera.projection == Projection::Orthographic);
  for (const glm::dvec3& point : {camera.eye, view.target()}) {
    text << ' ' << point.x << ' ' << point.y << ' ' << point.z;
  }
  text << ' ' << camera.half_height << '\n';
}

// A camera refuses numbers that make no sense, and stays as it was.
void read_camera(SettingsReader& words, std::span<gizmo::SceneViewport> views) {
  const std::size_t index = words.integer();
  const bool flat = words.integer() != 0;
  const glm::dvec3 eye{words.number(), words.number(), words.number()};
  const glm::dvec3 target{words.number(), words.number(), words.number()};
  const double half_height = words.number();
  if (!words.status() || index >= views.size()) return;
  ViewCamera& camera = views[index].camera();
  if (flat) {
    camera.set_orthographic(eye, target, 2 * half_height);
  } else {
    camera.set_perspective(eye, target, glm::degrees(2 * std::atan(half_height)));
  }
}

}  // namespace

StoredSettings::StoredSettings(EditorSession& session, Document& document, Viewports& viewports,
                               AssetBrowser& assets)
    : session_(session), document_(document), viewports_(viewports), assets_(assets) {
  document.observe(*this);
}

void StoredSettings::use_folder(std::string folder) {
  folder_ = std::move(folder);
  General general = read_general(folder_);
  recent_ = std::move(general.recent);
  gizmo::settings_of(session_).snap = general.snap;
  if (!general.assets.empty()) assets_.show_folder(std::move(general.assets));
  seen_assets_ = stored_assets_ = assets_.folder();
}

StoredSettings::Cameras StoredSettings::cameras() const {
  Cameras cameras;
  for (std::size_t index = 0; index < cameras.size(); ++index) {
    cameras.at(index) = viewports_.views.at(index).camera().camera();
  }
  return cameras;
}

std::string StoredSettings::camera_lines() const {
  std::ostringstream text = exact_stream();
  for (std::size_t index = 0; index < viewports_.views.size(); ++index) {
    write_camera(text, index, viewports_.views.at(index).camera());
  }
  return text.str();
}

void StoredSettings::recall_cameras(const std::string& lines) {
  SettingsReader words(lines);
  for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
    if (word == "camera") read_camera(words, viewports_.views);
  }
}

void StoredSettings::declare(Ui& ui) {
  constexpr Seconds rest{1};
  if (folder_.empty()) return;
  const Watched now{.cameras = cameras(),
                    .snap = gizmo::settings_of(session_).snap,
                    .flags = session_.edited_scene().revisions().flags};
  if (now != seen_.value_or(now) || assets_.folder() != seen_assets_) {
    store_at_ = ui.now() + rest;
    seen_assets_ = assets_.folder();
  }
  seen_ = now;
  if (!store_at_) return;
  if (ui.now() < *store_at_) return ui.wake_at(*store_at_);
  store();
}

void StoredSettings::opened(bool recovered) {
  viewports_.frame_others(session_.scene().content_bounds());
  note_file(session_.scene());
  if (!filed_.empty()) recall_document(!recovered);
  seen_.reset();
}

void StoredSettings::saved(const Scene& scene) {
  note_file(scene);
  store();
}

void StoredSettings::note_file(const Scene& scene) {
  filed_.clear();
  flag_lines_revision_.reset();
  const std::string& path = document_.file().path();
  if (path.empty()) return;
  store_general(path);
  if (folder_.empty()) return;
  filed_.reserve(scene.size());
  for (const EntityId entity : scene.entities()) {
    filed_.push_back({entity, stable_hash(scene.name(entity))});
  }
}

std::string StoredSettings::file_of_document() const {
  const gltf::Document& file = document_.file();
  return folder_ + "/documents/" + std::to_string(stable_hash(file.path())) + '-' +
         std::to_string(file.shown_scene().value_or(0));
}

void StoredSettings::recall_document(bool with_flags) {
  // Where another program has changed the file, a name that only one entity has still finds it.
  std::unordered_map<std::uint64_t, EntityId> by_name;
  const auto find = [&](std::size_t place, std::uint64_t name) {
    if (place < filed_.size() && filed_[place].name_hash == name) return filed_[place].entity;
    for (const Filed& filed : std::span(filed_).first(by_name.empty() ? filed_.size() : 0)) {
      const auto [entry, is_new] = by_name.try_emplace(filed.name_hash, filed.entity);
      if (!is_new) entry->second = {};
    }
    return by_name[name];
  };
  std::vector<EntityId> hidden;
  std::vector<EntityId> locked;
  read_settings(file_of_document(), [&](std::string_view word, SettingsReader& words) {
    if (word == "camera") read_camera(words, viewports_.views);
    if (!with_flags || (word != "hidden" && word != "locked")) return;
    const std::size_t place = words.integer();
    const std::uint64_t name = words.integer();
    if (words.status()) (word == "hidden" ? hidden : locked).push_back(find(place, name));
  });
  session_.set_hidden(hidden, true);
  session_.set_locked(locked, true);
}

void StoredSettings::write(const std::string& path, const std::string& lines) {
  const std::string heading =
      std::string(settings_kind) + ' ' + std::to_string(settings_version) + '\n';
  const std::string start = read_settings_file(path, 256).value_or("");
  const Result<> written = SettingsReader(start).version(settings_kind) > settings_version
                               ? fail(path + " is from a newer version, so it is left as it is")
                               : write_settings_file(path, heading + lines);
  if (written || std::exchange(has_warned_, true)) return;
  session_.log(Severity::Warning, "Settings are not saved: " + written.error().message);
}

void StoredSettings::store_general(const std::string& newest) {
  const General before = folder_.empty() ? General{recent_, {}, {}} : read_general(folder_);
  recent_ = before.recent;
  std::erase(recent_, newest);
  if (!newest.empty()) recent_.insert(recent_.begin(), newest);
  recent_.resize(std::min(recent_.size(), most_recent_files));
  if (folder_.empty()) return;
  const gizmo::Snap& snap = gizmo::settings_of(session_).snap;
  std::ostringstream text = exact_stream();
  text << "snap " << snap.metres << ' ' << snap.degrees << ' ' << snap.ratio << ' ' << snap.absolute
       << '\n';
  for (const std::string& path : recent_) text << "recent " << std::quoted(path) << '\n';
  const bool chosen = std::exchange(stored_assets_, assets_.folder()) != assets_.folder();
  const std::string& assets = chosen ? stored_assets_ : before.assets;
  if (!assets.empty()) text << "assets " << std::quoted(assets) << '\n';
  // A run that has nothing to remember leaves no file.
  gizmo::Snap steps = snap;
  steps.enabled = false;
  if (!newest.empty() || steps != before.snap || assets != before.assets)
    write(folder_ + "/editor", text.str());
}

const std::string& StoredSettings::flag_lines() {
  const Scene& scene = session_.edited_scene();
  const Revision revision = scene.revisions().flags;
  if (std::exchange(flag_lines_revision_, revision) == revision) return flag_lines_;
  std::ostringstream text;
  for (std::size_t place = 0; place < filed_.size(); ++place) {
    const auto& [entity, name] = filed_[place];
    if (scene.hidden(entity)) text << "hidden " << place << ' ' << name << '\n';
    if (scene.locked(entity)) text << "locked " << place << ' ' << name << '\n';
  }
  return flag_lines_ = text.str();
}

void StoredSettings::store() {
  store_at_.reset();
  store_general({});
  if (filed_.empty()) return;
  write(file_of_document(), camera_lines() + flag_lines());
}

}  // namespace editor
