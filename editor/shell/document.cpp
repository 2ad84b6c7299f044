#include "document.hpp"

#include <utility>

#include <zui/base/path.hpp>
#include <zui/editor_session/primitives.hpp>

namespace editor {

using namespace zui;

namespace {

template <class T>
bool is_ready(const std::future<T>& result) {
  return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Result<gltf::Saved> write(gltf::Document& file, const Scene& scene, const std::string& path,
                          const gltf::SaveOptions& options) {
  if (path.empty()) return fail("This scene has no file yet: give a path to save it to");
  return gltf::save(file, scene, path, options);
}

}  // namespace

std::string file_name(const std::string& path) {
  return zui::path_text(zui::to_path(path).filename());
}

Document::Document(EditorSession& session, ViewCamera& camera)
    : session_(session), camera_(camera) {
  name_after_file();
}

Document::~Document() {
  observer_ = nullptr;
  cancel_opening();
  finish_saving();
}

void Document::name_after_file() {
  const std::string& path = file_.path();
  name_ = path.empty() ? "Untitled" : file_name(path);
}

void Document::show(gltf::Loaded loaded, bool recovered) {
  finish_saving();
  if (observer_ != nullptr) observer_->leaving();
  file_ = loaded.document;
  name_after_file();
  session_.load(std::move(loaded.scene), file_.path().empty() ? "New scene" : "Open " + name_);
  for (std::string& warning : loaded.warnings) session_.log(Severity::Warning, std::move(warning));
  // The first layout comes later, and no usual viewport is narrower than it is high.
  camera_ = {};
  camera_.frame(session_.scene().content_bounds(), 1);
  if (observer_ != nullptr) observer_->opened(recovered);
}

void Document::open_example() {
  show({.scene = make_courtyard(session_.registry())});
  camera_ = courtyard_view();
}

void Document::open_empty() { show({.scene = Scene(session_.registry())}); }

Result<> Document::open(const std::string& path) {
  cancel_opening();
  finish_saving();
  Result<gltf::Loaded> loaded = gltf::load(path, {.registry = session_.registry()});
  if (!loaded) return fail(loaded.error());
  show(std::move(*loaded));
  return {};
}

void Document::start_opening(const std::string& path, std::optional<std::size_t> scene) {
  cancel_opening();
  finish_saving();
  opening_ = std::make_unique<Opening>();
  const gltf::LoadOptions options{
      .scene = scene, .registry = session_.registry(), .progress = &opening_->progress};
  opening_->result = std::async(std::launch::async, gltf::load, path, options);
  opening_->name = file_name(path);
}

Result<> Document::open_first(const std::string& path, std::chrono::milliseconds patience,
                              std::function<void(const Error&)> on_failure) {
  start_opening(path);
  if (patience.count() > 0 && opening_->result.wait_for(patience) == std::future_status::ready) {
    return std::exchange(opening_, nullptr)->result.get().map([this](gltf::Loaded&& loaded) {
      show(std::move(loaded));
    });
  }
  opening_->on_failure = std::move(on_failure);
  return {};
}

void Document::start_recovering(const gltf::Autosave& autosave, std::function<void()> then) {
  cancel_opening();
  opening_ = std::make_unique<Opening>();
  opening_->on_recovered = std::move(then);
  opening_->name = autosave.path().empty() ? "Untitled" : file_name(autosave.path());
  const gltf::LoadOptions options{.registry = session_.registry(), .progress = &opening_->progress};
  opening_->result = std::async(std::launch::async, &gltf::Autosave::load, autosave, options);
}

void Document::cancel_opening() {
  if (!opening()) return;
  opening_->progress.cancel = true;
  opening_.reset();
}

void Document::poll() {
  if (saving() && is_ready(saves_.front().result)) end_first_save();
  if (!opening() || !is_ready(opening_->result)) return;
  const std::unique_ptr<Opening> done = std::move(opening_);
  Result<gltf::Loaded> loaded = done->result.get();
  if (!loaded && done->on_failure) return done->on_failure(loaded.error());
  if (!loaded) return session_.log(Severity::Error, loaded.error().message);
  show(std::move(*loaded), done->on_recovered != nullptr);
  if (!done->on_recovered) return;
  session_.mark_unsaved();
  done->on_recovered();
}

Result<> Document::save(const std::string& path, const gltf::SaveOptions& options) {
  finish_saving();
  gltf::Saved saved;
  Result<> written = session_.save([&](const Scene& scene) {
    return write(file_, scene, path.empty() ? save_path() : path, options)
        .map([&](gltf::Saved&& result) { saved = std::move(result); });
  });
  last_save_failed_ = !written;
  if (written) announce_saved(session_.scene(), std::move(saved));
  return written;
}

void Document::start_saving(const std::string& path, const gltf::SaveOptions& options) {
  // A key that is held down must not pile up copies of the scene.
  const Revision history = session_.history().revision();
  if (path.empty() && saving() && saves_.back().history == history) return;
  std::string to = path.empty() ? save_path() : path;
  Result<Scene> copy = session_.begin_save();
  last_save_failed_ = !copy;
  if (!copy) return;
  saves_.emplace_back(std::move(*copy), std::move(to), options, history);
  if (saves_.size() == 1) run_first_save();
}

void Document::run_first_save() {
  Saving& save = saves_.front();
  save.file = file_;
  save.options.progress = &save.progress;
  save.result = std::async(std::launch::async, [&save] {
    return write(save.file, save.scene, save.path, save.options);
  });
}

void Document::end_first_save() {
  Saving& save = saves_.front();
  Result<gltf::Saved> saved = save.result.get();
  session_.end_save(saved ? Result<>() : fail(saved.error()));
  last_save_failed_ = !saved;
  if (saved) {
    file_ = save.file;
    announce_saved(save.scene, std::move(*saved));
  }
  saves_.pop_front();
  if (saving()) run_first_save();
}

std::optional<double> Document::saving_progress() const {
  const double done = saves_.front().progress.fraction;
  return done > 0 ? std::optional(done) : std::nullopt;
}

void Document::finish_saving() {
  while (saving()) end_first_save();
}

void Document::announce_saved(const Scene& scene, gltf::Saved saved) {
  name_after_file();
  if (observer_ != nullptr) observer_->saved(scene);
  session_.log(Severity::Info, "Saved " + file_.path());
  for (std::string& warning : saved.warnings) session_.log(Severity::Warning, std::move(warning));
}

}  // namespace editor
