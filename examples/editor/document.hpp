#pragma once

#include <chrono>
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

/// The file behind a session: opening it, at once or on another thread, and saving it. A failure
/// leaves the session as it was.
class Document {
 public:
  /// Hears when the scene is about to be replaced, and when it has been opened or saved.
  class Observer {
   public:
    virtual ~Observer() = default;
    virtual void leaving() = 0;
    /// A `recovered` scene brings its own hidden and locked flags.
    virtual void opened(bool recovered) = 0;
    virtual void saved() = 0;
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
  /// Shows the file if it is ready, or logs why it could not be opened.
  void poll();

  /// An empty `path` means where it was last opened or saved. The error is logged too.
  zui::Result<> save(const std::string& path = {}, const zui::gltf::SaveOptions& options = {});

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

  void show(zui::gltf::Loaded loaded, bool recovered = false);
  void name_after_file();

  zui::EditorSession& session_;
  zui::ViewCamera& camera_;
  zui::gltf::Document file_;
  std::string name_;
  std::unique_ptr<Opening> opening_;
  Observer* observer_ = nullptr;
};

}  // namespace editor
