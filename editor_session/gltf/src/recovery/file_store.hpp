#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "record.hpp"
#include "write/draft.hpp"

namespace zui::gltf::detail {

/// The buffers and images beside an autosave. Bytes are written when they are first met, and every
/// later autosave refers to that file.
class FileStore {
 public:
  /// `folder` ends with a slash.
  explicit FileStore(std::string folder) : folder_(std::move(folder)) {}

  /// Makes the draft refer to files here, and to outside files where they are. Throws a Fault.
  Locations place(Draft& draft);
  /// Deletes what the last place() did not need. Call it once that draft is on the disk.
  void remove_unneeded();

 private:
  /// The size and the hash of some bytes.
  using Content = std::pair<std::size_t, std::size_t>;
  struct Place {
    std::string name{};
    std::size_t offset = 0;
  };
  struct Seen {
    /// Keeps the address from being used again.
    std::shared_ptr<const std::string> storage{};
    std::string name{};
  };

  std::string store(const Resource& resource);
  void pack_views(Draft& draft, std::size_t buffer, Locations& locations);
  void write(const std::string& name, std::string_view bytes);

  std::string folder_;
  std::size_t names_given_ = 0;
  /// The size of each file.
  std::map<std::string, std::size_t> sizes_;
  std::set<std::string> needed_;
  std::map<Content, std::string> files_;
  std::map<Content, Place> views_;
  /// By the address and size of bytes that never change, which spares hashing them again.
  std::map<std::pair<const char*, std::size_t>, Seen> seen_;
};

/// `copy`, which was opened from an autosave, as the document that it is a copy of. Throws a Fault.
Document restore_document(const Document& copy, const RecoveryRecord& record);

}  // namespace zui::gltf::detail
