#include "recovery.hpp"

#include <filesystem>

#include <zui/base/path.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace editor {

using namespace zui;

namespace {

std::string ago(std::chrono::seconds age) {
  const auto minutes = age.count() / 60;
  if (minutes < 2) return "a moment ago";
  if (minutes < 120) return std::to_string(minutes) + " minutes ago";
  const auto hours = minutes / 60;
  return hours < 48 ? std::to_string(hours) + " hours ago"
                    : std::to_string(hours / 24) + " days ago";
}

}  // namespace

void Recovery::use_folder(const std::string& folder, bool offer) {
  autosaver_ = gltf::Autosaver(folder);
  if (!offer) return;
  offers_ = gltf::claim_autosaves(folder);
  std::error_code error;
  if (offers_.empty() && !std::filesystem::is_empty(zui::to_path(folder), error) && !error)
    unsettled_ = folder;
}

// An editor that has just been killed holds its autosave until the system has cleared it away,
// which takes seconds on a busy machine.
void Recovery::look_again(Ui& ui) {
  constexpr Seconds last_look{16};
  if (unsettled_.empty()) return;
  if (ui.now() < next_look_) return ui.wake_at(next_look_);
  if (!session_.dirty() && !session_.transaction_live()) {
    offers_ = gltf::claim_autosaves(unsettled_);
  }
  if (!offers_.empty() || ui.now() >= last_look) return unsettled_.clear();
  next_look_ = ui.now() * 2;
  ui.wake_at(next_look_);
}

void Recovery::offer(Ui& ui) {
  bool open = !offers_.empty();
  modal(ui, "Recover your changes?", open, {}, [&] {
    const gltf::Autosave autosave = offers_.front();
    const std::string& path = autosave.path();
    label(ui,
          "The editor ended before " + (path.empty() ? "a new scene" : file_name(path)) +
              " was saved. It was autosaved " + ago(autosave.age()) + '.',
          {.overflow = Overflow::Wrap});
    if (!path.empty()) {
      label(
          ui, path,
          {.width = grow(), .color = ui.theme().muted_text, .overflow = Overflow::EllipsisMiddle});
    }
    row(ui, {.width = grow(), .align_x = Align::End, .gap = 8}, [&] {
      const bool recover = button(ui, "Recover", {.kind = ButtonKind::Primary}).clicked;
      const bool discard = button(ui, "Discard").clicked;
      if (button(ui, "Later") || discard) offers_.erase(offers_.begin());
      if (discard) autosave.discard();
      if (recover) {
        document_.start_recovering(autosave, [this, autosave] {
          stored_.recall_cameras(autosave.notes());
          autosaver_.take_over(autosave);
        });
        ui.request_pass();
      }
      open = open && !recover && !offers_.empty();
    });
  });
  if (!open) offers_.clear();
}

void Recovery::note_cameras() {
  if (!session_.dirty() || noted_ == stored_.cameras()) return;
  noted_ = stored_.cameras();
  autosaver_.set_notes(stored_.camera_lines());
}

void Recovery::keep() {
  note_cameras();
  autosaver_.flush(session_, document_.file());
}

void Recovery::declare(Ui& ui) {
  if (!document_.opening()) {
    look_again(ui);
    // Each offer is a dialog of its own, which input that was meant for the last one cannot answer.
    box(ui, {.key = offers_.size()}, [&] {
      set_floating(ui, {.passthrough = true});
      offer(ui);
    });
  }
  note_cameras();
  if (const auto next = autosaver_.update(session_, document_.file(), ui.now())) ui.wake_at(*next);
}

}  // namespace editor
