#pragma once

#include <optional>
#include <string>

#include "editing/text_input.hpp"

namespace zui::detail {

/// The phases of an edit of the caller's string, from the first keystroke to Enter or Escape.
class StringEdit {
 public:
  /// Call it while the current box has the focus or should commit.
  void update(Ui& ui, Response& response, std::string& text, TextInput& input);

 private:
  void note_entered(Ui& ui, const Response& response, bool lines);
  bool was_swapped(const std::string& text);
  void cancel(Ui& ui, Response& response, std::string& text, TextInput& input);

  /// The text before the edit that is under way, if there is one.
  std::optional<std::string> before_;
  /// The text as the last pass found it, and whether that pass then changed it.
  std::string seen_;
  bool just_changed_ = false;
  /// Enter or Escape was the last thing done in the field.
  bool entered_ = false;
};

}  // namespace zui::detail
