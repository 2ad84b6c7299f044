#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include <zui/gltf/recovery.hpp>

#include "slot.hpp"

namespace zui::gltf {
namespace detail {

/// What the disk should hold: this scene, or with none, no autosave.
struct AutosaveWish {
  std::optional<Scene> scene{};
  Document document{};
  std::vector<Autosave> replaces{};
};

/// Carries out wishes on its thread. One that has not begun gives way to the next.
class AutosaveWriter {
 public:
  explicit AutosaveWriter(std::string folder) : folder_(std::move(folder)) {}

  void post(AutosaveWish wish) {
    const std::scoped_lock lock(mutex_);
    if (next_) {
      wish.replaces.insert(wish.replaces.end(), next_->replaces.begin(), next_->replaces.end());
    }
    next_ = std::move(wish);
    busy_ = true;
    if (!thread_.joinable()) {
      thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    }
    changed_.notify_all();
  }
  bool busy() {
    const std::scoped_lock lock(mutex_);
    return busy_;
  }
  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !busy_; });
  }
  /// Each is given once, until an autosave has worked again.
  std::optional<Error> take_failure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, std::nullopt);
  }

 private:
  void work(const std::stop_token& stop) {
    bool failing = false;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return next_.has_value(); })) {
      std::optional<AutosaveWish> wish = std::exchange(next_, std::nullopt);
      lock.unlock();
      const Result<> done = wish ? carry_out(*wish) : Result<>();
      wish.reset();
      lock.lock();
      if (!done && !failing) failure_ = done.error();
      failing = !done;
      busy_ = next_.has_value();
      changed_.notify_all();
    }
  }

  // Nothing is deleted until what takes its place is on the disk.
  Result<> carry_out(const AutosaveWish& wish) {
    outdated_.insert(outdated_.end(), wish.replaces.begin(), wish.replaces.end());
    if (slot_ && (!wish.scene || &wish.document.state() != &document_.state())) {
      outdated_.emplace_back(std::move(slot_));
    }
    document_ = wish.document;
    if (wish.scene) {
      if (!slot_) {
        auto created = RecoverySlot::create(folder_, document_);
        if (!created) return fail(created.error());
        slot_ = std::move(*created);
      }
      if (Result<> written = slot_->write(document_, *wish.scene); !written) return written;
    }
    for (const Autosave& autosave : std::exchange(outdated_, {})) autosave.discard();
    return {};
  }

  // The thread's own.
  std::string folder_;
  std::unique_ptr<RecoverySlot> slot_;
  Document document_;
  std::vector<Autosave> outdated_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<AutosaveWish> next_;
  std::optional<Error> failure_;
  bool busy_ = false;
  std::jthread thread_;
};

}  // namespace detail

class Autosaver::State {
 public:
  explicit State(std::string folder) : writer(std::move(folder)) {}

  void notice_edits(const EditorSession& session) {
    const Revision revision = session.history().revision();
    if (std::exchange(seen, revision) != revision) behind = true;
    if (has_preview && !session.transaction_live()) behind = true;
    if (!session.dirty()) discard();
  }

  void write(const EditorSession& session, const Document& document) {
    writer.post({session.edited_scene().clone(), document, std::exchange(recovered, {})});
    has_preview = session.transaction_live();
    behind = false;
    written = true;
  }

  void discard() {
    if (written || !recovered.empty()) writer.post({.replaces = std::exchange(recovered, {})});
    behind = has_preview = written = false;
  }

  detail::AutosaveWriter writer;
  std::vector<Autosave> recovered;
  std::optional<Revision> seen;
  Time allowed_from{0};
  bool behind = false;
  bool written = false;
  /// The autosave shows a gesture that may yet be cancelled.
  bool has_preview = false;
};

Autosaver::Autosaver(std::string folder)
    : state_(folder.empty() ? nullptr : std::make_unique<State>(std::move(folder))) {}
Autosaver::Autosaver(Autosaver&&) noexcept = default;
Autosaver& Autosaver::operator=(Autosaver&&) noexcept = default;
Autosaver::~Autosaver() = default;

std::optional<Autosaver::Time> Autosaver::update(EditorSession& session, const Document& document,
                                                 Time now) {
  if (!state_) return std::nullopt;
  State& state = *state_;
  state.notice_edits(session);
  const Time due = state.allowed_from + (session.transaction_live() ? interval : Time(0));
  if (state.behind && now >= due) {
    state.write(session, document);
    state.allowed_from = now + interval;
  }
  // Asked first, so that a failure is either taken now or looked for again.
  const bool busy = state.writer.busy();
  if (const std::optional<Error> failure = state.writer.take_failure()) {
    session.log(Severity::Warning, "The edits could not be autosaved: " + failure->message);
  }
  if (state.behind) return due;
  return busy ? std::optional(now + Time(1)) : std::nullopt;
}

void Autosaver::take_over(Autosave recovered) {
  if (state_) state_->recovered.push_back(std::move(recovered));
}

void Autosaver::flush(EditorSession& session, const Document& document) {
  if (!state_) return;
  state_->notice_edits(session);
  if (state_->behind) state_->write(session, document);
  state_->writer.wait();
}

void Autosaver::discard() {
  if (state_) state_->discard();
}

}  // namespace zui::gltf
