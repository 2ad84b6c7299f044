#include <map>
#include <mutex>
#include <new>

#include <fmt/core.h>

#include <zui/base/worker.hpp>
#include <zui/gltf/maintenance.hpp>

#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "image_files.hpp"
#include "import.hpp"
#include "reloaded_image.hpp"

namespace zui::gltf {
namespace {

using namespace detail;

/// One image of the document or of an import.
struct Watched {
  // These never change.
  std::shared_ptr<const Source> source;
  std::vector<TextureUse> uses{};

  /// With the bytes and the stamp that were last seen. Only a check may touch it.
  Resource image{};
  /// Null until it has been read again.
  std::shared_ptr<const Image> reloaded{};

  const std::shared_ptr<const Image>& as_loaded(const TextureUse& use) const {
    return (source->assets->materials[use.material].*use.slot).image;
  }
};

Result<std::shared_ptr<const Image>> decode_again(const Watched& watched) {
  try {
    const std::uint32_t most = watched.source->image_side;
    Result<Image> image =
        decode_image(watched.image.bytes, [&](std::uint32_t width, std::uint32_t height) {
          if (std::max(width, height) <= most) return;
          refuse(fmt::format("{} x {} pixels is over the limit of {} a side", width, height, most));
        });
    if (!image) return fail(image.error());
    ReloadedImage origin;
    for (const TextureUse& use : watched.uses) origin.originals.push_back(watched.as_loaded(use));
    return std::shared_ptr<const Image>(std::make_unique<Image>(std::move(*image)).release(),
                                        std::move(origin));
  } catch (const Fault& fault) {
    return fail(fault.cause);
  } catch (const std::bad_alloc&) {
    return fail("there is not enough memory");
  }
}

}  // namespace

class TextureWatcher::State {
 public:
  explicit State(std::function<void()> wake) : wake_(std::move(wake)) {}

  bool needs_checks() const { return has_files_ && !wake_; }

  /// Learns which images the scene has now. False if nothing can have changed.
  bool follow(EditorSession& session, const Document& document) {
    const Revision assets = session.scene().revisions().assets;
    if (seen_assets_ == assets && &document.state() == &document_.state()) return false;
    seen_assets_ = assets;
    document_ = document;
    parts_ = {{document.state().source, 0}};
    for (const auto& import : imports_of(session)) {
      parts_.push_back({import->source, import->first_material});
    }
    const std::scoped_lock lock(mutex_);
    files_ = image_files_of(document.state());
    decltype(watched_) now;
    for (const Part& part : parts_) {
      auto known = watched_.extract(part.source);
      now.try_emplace(part.source, known ? std::move(known.mapped()) : watch(part.source));
    }
    watched_ = std::move(now);
    has_files_ =
        std::ranges::any_of(watched_, [](const auto& part) { return !part.second.empty(); });
    if (wake_ && has_files_ && !worker_.started()) {
      worker_.start([this](const std::stop_token& stop) { work(stop); });
    }
    return true;
  }

  /// Reads the files that have changed. Returns whether there is anything to show.
  bool check() {
    const std::scoped_lock turn(checking_);
    std::unique_lock lock(mutex_);
    const auto all = watched_;
    const ImageFiles files = files_;
    lock.unlock();
    bool any = false;
    for (const auto& [source, images] : all) {
      for (const auto& watched : images) any = check(*watched, files) || any;
    }
    return any;
  }

  /// An undo can bring an old picture back, so this also runs when the assets have `changed`.
  void show(EditorSession& session, bool changed) {
    const std::scoped_lock lock(mutex_);
    if (!changed && news_.empty()) return;
    for (Message& message : std::exchange(news_, {})) {
      session.log(message.severity, std::move(message.text));
    }
    std::shared_ptr<SceneAssets> assets;
    const std::vector<Material>& shown = session.scene().assets()->materials;
    for (const Part& part : parts_) {
      for (const auto& watched : watched_[part.source]) {
        if (!watched->reloaded) continue;
        for (const TextureUse& use : watched->uses) {
          const std::size_t material = part.first_material + use.material;
          if (material >= shown.size()) continue;
          const auto& image = (shown[material].*use.slot).image;
          if (image == watched->reloaded || !stands_for(image, watched->as_loaded(use))) continue;
          if (!assets) assets = std::make_shared<SceneAssets>(*session.scene().assets());
          (assets->materials[material].*use.slot).image = watched->reloaded;
        }
      }
    }
    if (assets) session.refresh_assets(std::move(assets));
    seen_assets_ = session.scene().revisions().assets;
  }

 private:
  struct Part {
    std::shared_ptr<const Source> source;
    std::size_t first_material = 0;
  };
  using Images = std::vector<std::shared_ptr<Watched>>;

  static Images watch(const std::shared_ptr<const Source>& source) {
    Images images(source->images.size());
    for (const TextureUse& use : source->texture_uses) {
      auto& watched = images[use.image];
      if (!watched)
        watched = std::make_shared<Watched>(Watched{source, {}, source->images[use.image]});
      watched->uses.push_back(use);
    }
    std::erase_if(images,
                  [](const auto& watched) { return !watched || watched->image.file.empty(); });
    return images;
  }

  bool check(Watched& watched, const ImageFiles& files) {
    const std::string file = file_of(watched.image, files);
    const std::optional<os::FileStamp> stamp = os::stamp_of(file);
    if (!stamp || stamp == watched.image.stamp) return false;
    const std::shared_ptr<const std::string> before = watched.image.storage;
    watched.image = as_on_disk(watched.image, files);
    watched.image.stamp = *stamp;
    if (watched.image.storage == before) return false;
    const Result<std::shared_ptr<const Image>> image = decode_again(watched);
    // A file that is still being written is read again at the next check.
    if (!image && os::stamp_of(file) != stamp) return false;
    const std::scoped_lock lock(mutex_);
    if (image) watched.reloaded = *image;
    news_.push_back(
        image ? Message{Severity::Info, "Reloaded " + file}
              : Message{Severity::Warning, file + " was not reloaded: " + image.error().message});
    return true;
  }

  void work(const std::stop_token& stop) {
    while (worker_.sleep(stop, interval)) {
      if (check()) wake_();
    }
  }

  // The session's thread's own.
  Document document_;
  std::optional<Revision> seen_assets_;
  std::vector<Part> parts_;
  bool has_files_ = false;

  std::function<void()> wake_;
  std::mutex checking_;
  std::mutex mutex_;
  std::map<std::shared_ptr<const Source>, Images> watched_;
  ImageFiles files_;
  std::vector<Message> news_;
  Worker worker_;
};

TextureWatcher::TextureWatcher(std::function<void()> wake)
    : state_(std::make_unique<State>(std::move(wake))) {}
TextureWatcher::TextureWatcher(TextureWatcher&&) noexcept = default;
TextureWatcher& TextureWatcher::operator=(TextureWatcher&&) noexcept = default;
TextureWatcher::~TextureWatcher() = default;

void TextureWatcher::update(EditorSession& session, const Document& document) {
  const bool changed = state_->follow(session, document);
  if (state_->needs_checks()) state_->check();
  state_->show(session, changed);
}

}  // namespace zui::gltf
