#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

#include <zui/base/worker.hpp>
#include <zui/gltf/recovery.hpp>

#include "scene/scene_follower.hpp"
#include "slot.hpp"

namespace zui::gltf {
namespace detail {

/// What the disk should hold: the writer's copy of the scene, or with no `save`, no autosave.
struct AutosaveRequest {
  bool save = false;
  Document document{};
  std::vector<Autosave> replaces{};
  /// Those that came before it and are still to be applied.
  std::vector<zui::detail::ScenePatch> patches{};
};

/// Carries out wishes on its thread. One that has not begun gives way to the next.
class AutosaveWriter {
 public:
  explicit AutosaveWriter(std::string folder) : folder_(std::move(folder)) {}

  /// Brings the copy of the scene on. Patches are applied as they come, so that few are ever held.
  void post(zui::detail::ScenePatch patch) {
    const std::scoped_lock lock(worker_.mutex);
    patches_.push_back(std::move(patch));
    wake();
  }
  void post(AutosaveRequest request) {
    const std::scoped_lock lock(worker_.mutex);
    request.patches = std::exchange(patches_, {});
    if (next_) {
      request.replaces.insert(request.replaces.end(), next_->replaces.begin(),
                              next_->replaces.end());
      std::ranges::move(request.patches, std::back_inserter(next_->patches));
      request.patches = std::move(next_->patches);
    }
    next_ = std::move(request);
    wake();
  }
  /// They go with the autosave that there is, and with all later ones.
  void post_notes(std::string notes) {
    const std::scoped_lock lock(worker_.mutex);
    next_notes_ = std::move(notes);
    wake();
  }
  bool busy() {
    const std::scoped_lock lock(worker_.mutex);
    return busy_;
  }
  void wait() {
    std::unique_lock lock(worker_.mutex);
    worker_.changed.wait(lock, [&] { return !busy_; });
  }
  /// Each is given once, until an autosave has worked again.
  std::optional<Error> take_failure() {
    const std::scoped_lock lock(worker_.mutex);
    return std::exchange(failure_, std::nullopt);
  }

 private:
  void wake() {
    busy_ = true;
    if (!worker_.started()) worker_.start([this](const std::stop_token& stop) { work(stop); });
    worker_.changed.notify_all();
  }

  void work(const std::stop_token& stop) {
    bool failing = false;
    std::unique_lock lock(worker_.mutex);
    const auto has_work = [&] { return next_ || next_notes_ || !patches_.empty(); };
    for (;;) {
      worker_.changed.wait(lock, [&] { return has_work() || stop.stop_requested(); });
      if (!has_work()) return;
      std::optional<AutosaveRequest> request = std::exchange(next_, std::nullopt);
      auto patches = std::exchange(request ? request->patches : patches_, {});
      std::optional<std::string> notes = std::exchange(next_notes_, std::nullopt);
      lock.unlock();
      for (auto& patch : patches) std::move(patch).apply_to(scene_);
      if (notes) notes_ = std::move(*notes);
      std::optional<Result<>> done = request ? std::optional(import_out(*request)) : std::nullopt;
      if (!request && notes && slot_) {
        if (Result<> written = write_notes(); !written) done = std::move(written);
      }
      request.reset();
      lock.lock();
      if (done && !*done && !failing) failure_ = done->error();
      if (done) failing = !*done;
      busy_ = has_work();
      worker_.changed.notify_all();
    }
  }

  Result<> write_notes() {
    if (notes_ == written_notes_) return {};
    return slot_->write_notes(notes_).map([&] { written_notes_ = notes_; });
  }

  // Nothing is deleted until what takes its place is on the disk.
  Result<> import_out(const AutosaveRequest& request) {
    if (!request.save) scene_ = Scene();
    outdated_.insert(outdated_.end(), request.replaces.begin(), request.replaces.end());
    if (slot_ && (!request.save || request.document.state().source != document_.state().source)) {
      outdated_.emplace_back(std::move(slot_));
    }
    document_ = request.document;
    if (request.save) {
      if (!slot_) {
        auto created = RecoverySlot::create(folder_, document_);
        if (!created) return fail(created.error());
        slot_ = std::move(*created);
        written_notes_.clear();
      }
      if (Result<> written = write_notes(); !written) return written;
      if (Result<> written = slot_->write(document_, scene_); !written) return written;
    }
    for (const Autosave& autosave : std::exchange(outdated_, {})) autosave.discard();
    return {};
  }

  // The thread's own.
  std::string folder_;
  std::unique_ptr<RecoverySlot> slot_;
  Document document_;
  Scene scene_;
  std::vector<Autosave> outdated_;
  std::string notes_;
  std::string written_notes_;

  // Under the worker's mutex.
  std::optional<AutosaveRequest> next_;
  /// Those that came after `next_`.
  std::vector<zui::detail::ScenePatch> patches_;
  std::optional<std::string> next_notes_;
  std::optional<Error> failure_;
  bool busy_ = false;
  Worker worker_;
};

}  // namespace detail

namespace {

/// How many entities a frame hands over.
constexpr std::size_t usual_slice = 8192;
constexpr std::size_t large_slice = 16 * usual_slice;

}  // namespace

class Autosaver::State {
 public:
  explicit State(std::string folder) : writer(std::move(folder)) {}

  void notice_edits(const EditorSession& session) {
    const Revision revision = session.history().revision();
    if (std::exchange(seen, revision) != revision) behind = true;
    const Revision flags = session.edited_scene().revisions().flags;
    if (std::exchange(seen_flags, flags) != flags && written) behind = true;
    if (has_preview && !session.transaction_live()) behind = true;
    if (!session.dirty()) discard();
  }

  /// Copies one more slice of the scene, and has it written if that was the last.
  void advance(const EditorSession& session, const Document& document, std::size_t slice) {
    zui::detail::ScenePatch patch = follower.next(session.edited_scene(), slice);
    copying = !patch.completes();
    writer.post(std::move(patch));
    if (copying) return;
    post_notes();
    writer.post(detail::AutosaveRequest{true, document, std::exchange(recovered, {})});
    has_preview = session.transaction_live();
    behind = false;
    written = true;
  }

  void log_failure(EditorSession& session) {
    if (const std::optional<Error> failure = writer.take_failure()) {
      session.log(Severity::Warning, "The edits could not be autosaved: " + failure->message);
    }
  }

  void post_notes() {
    if (notes) writer.post_notes(*std::exchange(notes, std::nullopt));
  }

  void discard() {
    if (written || copying || !recovered.empty()) {
      writer.post(detail::AutosaveRequest{.replaces = std::exchange(recovered, {})});
      follower = {};
    }
    behind = copying = has_preview = written = false;
  }

  detail::AutosaveWriter writer;
  zui::detail::SceneFollower follower;
  std::vector<Autosave> recovered;
  std::optional<Revision> seen;
  Revision seen_flags = 0;
  /// Those that the writer has not been given.
  std::optional<std::string> notes;
  Seconds notes_allowed_from{0};
  Seconds allowed_from{0};
  Seconds last_slice{0};
  bool behind = false;
  bool copying = false;
  bool written = false;
  /// The autosave shows a gesture that may yet be cancelled.
  bool has_preview = false;
};

Autosaver::Autosaver(std::string folder)
    : state_(folder.empty() ? nullptr : std::make_unique<State>(std::move(folder))) {}
Autosaver::Autosaver(Autosaver&&) noexcept = default;
Autosaver& Autosaver::operator=(Autosaver&&) noexcept = default;
Autosaver::~Autosaver() = default;

std::optional<Seconds> Autosaver::update(EditorSession& session, const Document& document,
                                         Seconds now) {
  if (!state_) return std::nullopt;
  State& state = *state_;
  state.notice_edits(session);
  const Seconds due = state.allowed_from + (session.transaction_live() ? interval : Seconds(0));
  // The patches of a large scene would pile up behind a write, or be outdated by each move of a
  // drag.
  const bool held_back = session.edited_scene().size() > large_slice &&
                         (session.transaction_live() || (!state.copying && state.writer.busy()));
  if (state.behind && !held_back && (state.copying || now >= due)) {
    if (!state.copying) state.allowed_from = now + interval;
    // Where frames are far apart, as in a minimised window, small slices would take minutes.
    const bool sparse = state.copying && now - state.last_slice >= Seconds(0.25);
    state.advance(session, document, sparse ? large_slice : usual_slice);
    state.last_slice = now;
  }
  if (state.notes && state.written && now >= state.notes_allowed_from) {
    state.post_notes();
    state.notes_allowed_from = now + interval;
  }
  // Asked first, so that a failure is either taken now or looked for again.
  const bool busy = state.writer.busy();
  state.log_failure(session);
  if (state.behind && !held_back) return state.copying ? now : due;
  const bool waiting = busy || state.behind || (state.notes && state.written);
  return waiting ? std::optional(now + Seconds(1)) : std::nullopt;
}

void Autosaver::set_notes(std::string notes) {
  if (state_) state_->notes = std::move(notes);
}

void Autosaver::take_over(Autosave recovered) {
  if (state_) state_->recovered.push_back(std::move(recovered));
}

void Autosaver::flush(EditorSession& session, const Document& document) {
  if (!state_) return;
  state_->notice_edits(session);
  while (state_->behind) state_->advance(session, document, large_slice);
  if (state_->written) state_->post_notes();
  state_->writer.wait();
  state_->log_failure(session);
}

void Autosaver::discard() {
  if (state_) state_->discard();
}

}  // namespace zui::gltf
