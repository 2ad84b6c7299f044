#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "slot.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view slot_prefix = "autosave-";

}  // namespace

FolderLock::FolderLock(const std::string& folder, IfTaken if_taken)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      held_(::flock(descriptor_, if_taken == IfTaken::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) {}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

RecoverySlot::RecoverySlot(std::string folder)
    : folder_(std::move(folder)), lock_(folder_, FolderLock::IfTaken::Fail) {}

Result<std::unique_ptr<RecoverySlot>> RecoverySlot::create(const std::string& root,
                                                           const Document& document) {
  std::error_code error;
  std::filesystem::create_directories(root, error);
  if (error) return fail(root + ": " + error.message());
  // Otherwise claim() could take the new folder before it is locked.
  const FolderLock turn(root, FolderLock::IfTaken::Wait);
  std::string folder = root + '/' + std::string(slot_prefix) + "XXXXXX";
  if (!::mkdtemp(folder.data())) return fail(root + ": " + std::generic_category().message(errno));
  auto slot = std::make_unique<RecoverySlot>(folder);
  slot->record_ = record_of(document);
  return slot;
}

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::claim(const std::string& root) {
  constexpr std::uint64_t longest_record = std::uint64_t{64} << 20U;
  std::vector<std::unique_ptr<RecoverySlot>> slots;
  const FolderLock turn(root, FolderLock::IfTaken::Wait);
  std::error_code error;
  for (std::filesystem::directory_iterator entry(root, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with(slot_prefix)) continue;
    auto slot = std::make_unique<RecoverySlot>(entry->path().string());
    if (!slot->lock_.held()) continue;
    const std::optional<FileStamp> stamp = stamp_of(slot->record_path());
    if (!stamp) slot->remove();
    if (!stamp || stamp->size > longest_record) continue;
    const Result<FileContents> file = read_file(slot->record_path(), [](std::uint64_t) {}, [] {});
    std::optional<RecoveryRecord> record = file ? parse_record(file->bytes) : std::nullopt;
    if (!record) continue;
    slot->record_ = std::move(*record);
    slots.push_back(std::move(slot));
  }
  return slots;
}

// The container stays the same, so that nothing is embedded. The scene's files have a folder of
// their own, where none can take the record's name.
std::string RecoverySlot::scene_path() const {
  return folder_ + (record_.binary ? "/files/scene.glb" : "/files/scene.gltf");
}

Result<> RecoverySlot::write(const Document& document, const Scene& scene) const {
  std::error_code error;
  std::filesystem::create_directories(folder_ + "/files", error);
  if (error) return fail(folder_ + ": " + error.message());
  Document copy = document;
  if (const Result<Saved> saved = save(copy, scene, scene_path()); !saved) {
    return fail(saved.error());
  }
  if (const Result<FileStamp> flags = replace_file(flags_path(), flags_of(scene)); !flags) {
    return fail(flags_path() + ": " + flags.error().message);
  }
  if (stamp_of(record_path())) return {};
  const Result<FileStamp> written = replace_file(record_path(), to_text(record_));
  if (!written) return fail(record_path() + ": " + written.error().message);
  return {};
}

void RecoverySlot::restore_flags(Scene& scene) const {
  if (stamp_of(flags_path()).value_or(FileStamp{}).size != scene.size()) return;
  const Result<FileContents> file = read_file(flags_path(), [](std::uint64_t) {}, [] {});
  if (file) set_flags(scene, file->bytes);
}

void RecoverySlot::remove() const {
  std::error_code ignored;
  std::filesystem::remove(record_path(), ignored);
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace zui::gltf::detail
