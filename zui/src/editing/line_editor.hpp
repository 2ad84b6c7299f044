#pragma once

#include <string>
#include <vector>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

#include "editing/text_edit.hpp"

namespace zui::detail {

/// The keys, the pointer and the picture of one line being edited, for text and number fields.
class LineEditor {
 public:
  struct Options {
    Align align = Align::Start;
    std::string_view placeholder{};
    /// A double-click selects everything rather than a word.
    bool one_word = false;
    float least_width = 0;
  };

  /// Starts afresh, with all of `text` selected.
  void begin(Ui& ui, std::string_view text);
  void forget_history() { edit_.forget_history(); }

  /// Applies what was typed at the current box, the field. Returns whether `text` changed.
  bool take_keys(Ui& ui, std::string& text);
  /// Declares the line as a child of the field, and applies the field's pointer input to it.
  void show(Ui& ui, std::string_view text, const Options& options);

 private:
  bool take_editing_key(Ui& ui, std::string& text, Chord chord, bool& changed);
  void apply_pointer(Ui& ui, std::string_view text, const PointerInput& pointer, float left,
                     const Options& options);
  void show_line(Ui& ui, std::string_view text, TextRange marked, bool composing, float caret_x);
  float x_of(std::size_t offset, float scale) const;
  bool caret_lit(Ui& ui) const;

  TextEdit edit_;
  /// What the press selected, which a drag extends by the same unit.
  TextRange pressed_;
  float scroll_ = 0;
  Seconds last_activity_{};
  std::vector<CaretStop> stops_;
  std::vector<GraphemeBox> boxes_;
};

}  // namespace zui::detail
