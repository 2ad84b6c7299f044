#include "slot.hpp"

#include <new>

#include "format/fields.hpp"
#include "packed_nodes.hpp"
#include "write/save.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view slot_prefix = "autosave-";
constexpr std::uint64_t longest_record = std::uint64_t{64} << 20U;

}  // namespace

RecoverySlot::RecoverySlot(std::string folder)
    : folder_(std::move(folder)), lock_(folder_, os::FolderLock::IfTaken::Fail) {}

Result<std::unique_ptr<RecoverySlot>> RecoverySlot::create(const std::string& root,
                                                           const Document& document) {
  const std::error_code error = os::create_folders(root);
  if (error) return fail(root + ": " + error.message());
  // Otherwise claim() could take the new folder before it is locked.
  const os::FolderLock turn(root, os::FolderLock::IfTaken::Wait);
  const Result<std::string> folder = os::create_unique_folder(os::join_path(root, slot_prefix));
  if (!folder) return fail(root + ": " + folder.error().message);
  auto slot = std::make_unique<RecoverySlot>(*folder);
  slot->record_ = record_of(*document.state().source);
  return slot;
}

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::claim(const std::string& root) {
  std::vector<std::unique_ptr<RecoverySlot>> slots;
  const os::FolderLock turn(root, os::FolderLock::IfTaken::Wait);
  for (const os::FolderEntry& entry :
       os::list_folder(root).value_or(std::vector<os::FolderEntry>())) {
    if (!entry.name.starts_with(slot_prefix)) continue;
    auto slot = std::make_unique<RecoverySlot>(os::join_path(root, entry.name));
    if (!slot->lock_.held()) continue;
    if (!os::stamp_of(slot->record_path())) slot->remove();
    std::optional<RecoveryRecord> record =
        parse_record(os::read_file(slot->record_path(), longest_record).value_or(""));
    if (!record) continue;
    slot->record_ = std::move(*record);
    slots.push_back(std::move(slot));
  }
  return slots;
}

// The container stays the same, since only a .glb file can keep unknown chunks.
std::string RecoverySlot::scene_path() const {
  return folder_ + (record_.binary ? "/files/scene.glb" : "/files/scene.gltf");
}

Result<> RecoverySlot::write(const Document& document, const Scene& scene) {
  const std::error_code error = os::create_folders(folder_ + "/files");
  if (error) return fail(folder_ + ": " + error.message());
  const Source& source = *document.state().source;
  record_.state = document.state();
  record_.state.source.reset();
  record_.drops_unused_data = drops_unused_data(scene);
  Draft draft{.source = source, .copied = document.state().copied_outside};
  try {
    draft.json = json_to_patch(source);
    write_scene(draft, scene);
  } catch (const Fault& fault) {
    return fail(folder_ + ": " + describe(fault, draft.json));
  } catch (const std::bad_alloc&) {
    return fail("there is not enough memory");
  }
  draft.json = Json();
  if (source.packed_nodes) os::release_free_memory();
  return {};
}

// After a crash between any two of these steps, the files and the record suit the scene on the
// disk.
void RecoverySlot::write_scene(Draft& draft, const Scene& scene) {
  patch(draft, scene, Collect::Nodes);
  const Locations locations = files_.place(draft);
  record_.locations = locations;
  record_.locations.insert(written_locations_.begin(), written_locations_.end());
  if (!written_record_.empty()) write_record();
  const auto encode_scene = [&](os::FileWriter& file) {
    encode(file, draft, scene, record_.binary, std::nullopt);
  };
  if (const auto written = os::replace_file(scene_path(), encode_scene); !written) {
    refuse(written.error().message);
  }
  written_locations_ = locations;
  files_.remove_unneeded();
  if (const auto written = os::replace_file(flags_path(), flags_of(scene)); !written) {
    refuse(written.error().message);
  }
  write_record();
}

void RecoverySlot::write_record() {
  std::string text = to_text(record_);
  if (text == written_record_) return;
  if (const auto written = os::replace_file(record_path(), text); !written) {
    refuse(written.error().message);
  }
  written_record_ = std::move(text);
}

Result<> RecoverySlot::write_notes(std::string_view notes) const {
  const Result<os::FileStamp> written = os::replace_file(notes_path(), notes);
  return written ? Result<>() : fail(notes_path() + ": " + written.error().message);
}

std::string RecoverySlot::notes() const {
  return os::read_file(notes_path(), longest_record).value_or("");
}

void RecoverySlot::restore_flags(Scene& scene) const {
  const Result<std::string> flags = os::read_file(flags_path(), scene.size() + 1);
  if (flags && flags->size() <= scene.size()) set_flags(scene, *flags, record_);
}

void RecoverySlot::remove() const {
  os::remove_file(record_path());
  os::remove_folder(folder_);
}

}  // namespace zui::gltf::detail
