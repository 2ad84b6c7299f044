#pragma once

#include <memory>
#include <string>
#include <vector>

#include "file_store.hpp"

namespace zui::gltf::detail {

/// The locked folder of one document's autosave. It counts from when its record is written, which
/// is after the first copy of the scene.
class RecoverySlot {
 public:
  explicit RecoverySlot(std::string folder);

  static Result<std::unique_ptr<RecoverySlot>> create(const std::string& root,
                                                      const Document& document);
  /// Those in `root` that no program holds. It clears away any that never got a record.
  static std::vector<std::unique_ptr<RecoverySlot>> claim(const std::string& root);

  /// `document` has the source that it was created for.
  Result<> write(const Document& document, const Scene& scene);
  Result<> write_notes(std::string_view notes) const;
  std::string notes() const;
  /// Hides and locks, in a scene that was loaded from here, what was so when it was written.
  void restore_flags(Scene& scene) const;
  void remove() const;

  const RecoveryRecord& record() const { return record_; }
  std::string scene_path() const;

 private:
  std::string record_path() const { return folder_ + "/record"; }
  std::string flags_path() const { return folder_ + "/flags"; }
  std::string notes_path() const { return folder_ + "/notes"; }
  /// Both throw a Fault.
  void write_scene(Draft& draft, const Scene& scene);
  void write_record();

  std::string folder_;
  os::FolderLock lock_;
  RecoveryRecord record_;
  FileStore files_{folder_ + "/files/"};
  /// What is on the disk: the locations of the scene's files, and the record's text.
  Locations written_locations_;
  std::string written_record_;
};

}  // namespace zui::gltf::detail
