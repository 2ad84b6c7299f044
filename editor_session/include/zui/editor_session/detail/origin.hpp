#pragma once

#include <memory>

#include <zui/editor_session/entity.hpp>

namespace zui {

/// An importer derives from this whatever it needs in order to save what it brought in.
class ImportedFile {
 public:
  virtual ~ImportedFile() = default;
};

/// A built-in component that ties an imported entity, and its duplicates, to a node of its file.
struct OriginComponent {
  std::shared_ptr<const ImportedFile> file{};
  NodeNumber node = NodeNumber::None;
};

}  // namespace zui
