#include "document.hpp"

#include <utility>

#include <zui/editor_session/primitives.hpp>

namespace editor {

using namespace zui;

std::string file_name(const std::string& path) { return path.substr(path.find_last_of('/') + 1); }

Document::Document(EditorSession& session, ViewCamera& camera)
    : session_(session), camera_(camera) {
  name_after_file();
}

Document::~Document() { cancel_opening(); }

void Document::name_after_file() {
  const std::string& path = file_.path();
  name_ = path.empty() ? "Untitled" : file_name(path);
}

void Document::show(gltf::Loaded loaded, bool recovered) {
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
  Result<gltf::Loaded> loaded = gltf::load(path, {.registry = session_.registry()});
  if (!loaded) return fail(loaded.error());
  show(std::move(*loaded));
  return {};
}

void Document::start_opening(const std::string& path, std::optional<std::size_t> scene) {
  cancel_opening();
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
  if (!opening() ||
      opening_->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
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
  std::vector<std::string> warnings;
  Result<> saved = session_.save([&](const Scene& scene) -> Result<> {
    const std::string to = path.empty() ? file_.path() : path;
    if (to.empty()) return fail("This scene has no file yet: give a path to save it to");
    Result<gltf::Saved> written = gltf::save(file_, scene, to, options);
    if (!written) return fail(written.error());
    warnings = std::move(written->warnings);
    return {};
  });
  if (!saved) return saved;
  name_after_file();
  if (observer_ != nullptr) observer_->saved();
  session_.log(Severity::Info, "Saved " + file_.path());
  for (std::string& warning : warnings) session_.log(Severity::Warning, std::move(warning));
  return {};
}

}  // namespace editor
