#include <algorithm>
#include <new>

#include <zui/gltf/recovery.hpp>

#include "format/fields.hpp"
#include "slot.hpp"
#include "write/save.hpp"

namespace zui::gltf {

const std::string& Autosave::path() const { return slot_->record().state.path; }

std::chrono::seconds Autosave::age() const {
  using std::chrono::seconds;
  const os::FileStamp stamp = os::stamp_of(slot_->scene_path()).value_or(os::FileStamp{});
  const auto now = std::chrono::floor<seconds>(std::chrono::system_clock::now().time_since_epoch());
  return std::max(now - seconds(stamp.modified_seconds), seconds(0));
}

Result<Loaded> Autosave::load(const LoadOptions& options) const {
  LoadOptions as_shown = options;
  as_shown.scene = slot_->record().shown_scene;
  Result<Loaded> loaded = gltf::load(slot_->scene_path(), as_shown);
  if (!loaded) return loaded;
  try {
    loaded->document = detail::restore_document(loaded->document, slot_->record());
  } catch (const detail::Fault& fault) {
    return fail(slot_->scene_path() + ": " + fault.cause);
  } catch (const std::bad_alloc&) {
    return fail(slot_->scene_path() + ": there is not enough memory to open it");
  }
  if (slot_->record().drops_unused_data) detail::drop_unused_data(loaded->scene);
  slot_->restore_flags(loaded->scene);
  return loaded;
}

std::string Autosave::notes() const { return slot_->notes(); }

void Autosave::discard() const { slot_->remove(); }

std::vector<Autosave> claim_autosaves(const std::string& folder) {
  if (folder.empty()) return {};
  auto slots = detail::RecoverySlot::claim(folder);
  std::ranges::sort(slots, std::greater(), [](const auto& slot) {
    const auto stamp = os::stamp_of(slot->scene_path()).value_or(os::FileStamp{});
    return std::pair(stamp.modified_seconds, stamp.modified_nanoseconds);
  });
  std::vector<Autosave> autosaves;
  autosaves.reserve(slots.size());
  for (auto& slot : slots) autosaves.emplace_back(std::move(slot));
  return autosaves;
}

}  // namespace zui::gltf
