#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <string>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/view_camera.hpp>
#include <zui/gltf/recovery.hpp>

namespace editor {

/// The part after the last slash.
std::string file_name(const std::string& path);

/// The file behind a session: opening and saving it, at once or on another thread. A failure leaves
/// the session as it was. Whatever replaces the scene first waits for the saves under way.
class Document {
 public:
  /// Hears when the scene is about to be replaced, and when it has been opened or saved.
  class Observer {
   public:
    virtual ~Observer() = default;
    virtual void leaving() = 0;
    /// A `recovered` scene brings its own hidden and locked flags.
    virtual void opened(bool recovered) = 0;
    /// `scene` is what the file holds, which the session may have left behind.
    virtual void saved(const zui::Scene& scene) = 0;
  };

  /// Both must outlive it. `camera` is pointed at each scene that is opened.
  Document(zui::EditorSession& session, zui::ViewCamera& camera);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// It must last for as long as files are opened and saved.
  void observe(Observer& observer) { observer_ = &observer; }

  void open_example();
  void open_empty();
  zui::Result<> open(const std::string& path);

  /// Starts to open a file on another thread, in place of any that is opening. Call poll() in each
  /// frame until opening() is false.
  void start_opening(const std::string& path, std::optional<std::size_t> scene = {});
  /// The same for the file that the program is started with. One that is quick shows at once, or
  /// gives its error. The error of a slow one goes to `on_failure`, and is not logged.
  zui::Result<> open_first(const std::string& path, std::chrono::milliseconds patience,
                           std::function<void(const zui::Error&)> on_failure);
  /// The same for an autosave, which shows as edited. `then` is called if it opens.
  void start_recovering(const zui::gltf::Autosave& autosave, std::function<void()> then);
  bool opening() const { return opening_ != nullptr; }
  float progress() const { return opening() ? opening_->progress.fraction.load() : 0; }
  /// The name of the file that is opening.
  const std::string& opening_name() const { return opening_->name; }
  void cancel_opening();
  /// Shows a file that is ready and ends saves that are done, or logs why they failed.
  void poll();

  /// An empty `path` means where it was last opened or saved. The error is logged too.
  zui::Result<> save(const std::string& path = {}, const zui::gltf::SaveOptions& options = {});
  /// The same on another thread, for the scene as it is now, after any saves under way. Call poll()
  /// in each frame until saving() is false.
  void start_saving(const std::string& path = {}, const zui::gltf::SaveOptions& options = {});
  bool saving() const { return !saves_.empty(); }
  /// How far the first of the saves under way has come, and its file's name.
  std::optional<double> saving_progress() const;
  std::string saving_name() const { return file_name(saves_.front().path); }
  /// Waits for the saves under way.
  void finish_saving();
  bool last_save_failed() const { return last_save_failed_; }
  /// Where a save with no path goes, or empty.
  const std::string& save_path() const { return saving() ? saves_.back().path : file_.path(); }

  const zui::gltf::Document& file() const { return file_; }
  /// The file's name without its folder, or "Untitled".
  const std::string& name() const { return name_; }

 private:
  struct Opening {
    zui::gltf::Progress progress;
    std::future<zui::Result<zui::gltf::Loaded>> result;
    /// Only for an autosave.
    std::function<void()> on_recovered;
    std::function<void(const zui::Error&)> on_failure;
    std::string name;
  };

  struct Saving {
    Saving(zui::Scene copy, std::string to, const zui::gltf::SaveOptions& how, zui::Revision at)
        : scene(std::move(copy)), path(std::move(to)), options(how), history(at) {}

    zui::Scene scene;
    std::string path;
    zui::gltf::SaveOptions options;
    zui::Revision history;
    /// The thread's own, which takes the place of `file_` if it succeeds.
    zui::gltf::Document file;
    zui::gltf::Progress progress;
    std::future<zui::Result<zui::gltf::Saved>> result;
  };

  void run_first_save();
  void end_first_save();
  void announce_saved(const zui::Scene& scene, zui::gltf::Saved saved);
  void show(zui::gltf::Loaded loaded, bool recovered = false);
  void name_after_file();

  zui::EditorSession& session_;
  zui::ViewCamera& camera_;
  zui::gltf::Document file_;
  std::string name_;
  std::unique_ptr<Opening> opening_;
  /// Only the first is running.
  std::deque<Saving> saves_;
  bool last_save_failed_ = false;
  Observer* observer_ = nullptr;
};

}  // namespace editor
