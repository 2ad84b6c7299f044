#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/ui/ui.hpp>

namespace editor {

/// Asks whether a save may copy files from outside the scene's folder.
class OutsideQuestion {
 public:
  void ask(std::vector<std::string> files);
  bool is_open() const { return open_; }
  /// Gives whether to copy them, in the pass in which the user answers. Cancelling gives nothing.
  std::optional<bool> declare(zui::Ui& ui);

 private:
  std::vector<std::string> files_;
  bool open_ = false;
};

}  // namespace editor
