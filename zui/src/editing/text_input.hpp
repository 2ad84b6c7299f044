#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <zui/base/owned_function.hpp>
#include <zui/ui/interact.hpp>

#include "editing/text_edit.hpp"
#include "editing/text_menu.hpp"

namespace zui::detail {

enum class TextKind : std::uint8_t { Line, Password, Lines, Code };

/// What may be typed or pasted.
struct TextLimits {
  const OwnedFunction<bool(char32_t)>* filter = nullptr;
  /// In graphemes. Zero is no limit.
  std::size_t max_length = 0;
};

/// What the keys and the pointer do to a selection and its text, wherever that is shown. All of it
/// acts on the current box's input.
class TextInput {
 public:
  TextEdit edit;
  TextMenu menu;
  TextKind kind = TextKind::Line;
  /// Where the box's semantic value starts in the text.
  std::size_t described_from = 0;

  /// Starts afresh, with no history. A single line has all of `text` selected.
  void begin(Ui& ui, std::string_view text);
  /// Takes the keys that move, select and copy.
  void take_reading_keys(Ui& ui, TextView text);
  /// Takes those, the keys that edit, and typed text. Returns whether `text` changed.
  bool take_keys(Ui& ui, std::string& text, const TextLimits& limits = {});
  /// Declares `menu`, once it has been updated, with the items that apply to `text`.
  void show_menu(Ui& ui, TextView text, bool editable);
  /// Applies a press or a drag at `place`: `clicks` decides by what unit it selects.
  void point(Ui& ui, std::string_view text, TextPlace place, bool pressed, int clicks);
  /// The same, for a caller that has found the `unit` at that place.
  void point_at_unit(Ui& ui, TextRange unit, bool upstream, bool pressed, int clicks);
  /// Whether this pass has a middle click that pastes the primary selection.
  static bool pastes_primary(Ui& ui);
  /// Has the next take_keys() insert the primary selection at `place`.
  void paste_primary(Ui& ui, TextPlace place);
  /// Has the next take_keys() insert `text`.
  void paste(std::string text) { to_paste_ = std::move(text); }
  /// That text, for an editor that takes only the reading keys. Call it before those.
  std::string take_paste() { return std::exchange(to_paste_, {}); }

  /// The selection as offsets into the box's semantic value, which for a password is its bullets.
  TextSelection described_selection(std::string_view text);

  /// Says that a key has moved the caret, which should now be lit and in view.
  void touch(Ui& ui);
  bool take_touch() { return std::exchange(touched_, false); }
  bool caret_lit(Ui& ui) const;

  /// `text` as it shows, with what an input method is composing in place of the selection.
  struct Shown {
    std::string_view text{};
    TextPlace caret{};
    /// The selection, or else the composition.
    TextRange marked{};
    bool composing = false;
  };
  Shown shown(Ui& ui, std::string_view text);

 private:
  /// Makes what the user has selected the primary selection, once the button is up.
  void offer_primary(Ui& ui, TextView text);
  void take_selecting_action(Ui& ui, TextView text);
  bool take_editing_key(Ui& ui, std::string& text, Chord chord, const TextLimits& limits,
                        bool& changed);
  bool insert(std::string& text, std::string_view given, const TextLimits& limits, bool typed);

  /// What the press selected, which a drag extends by the same unit.
  TextRange pressed_;
  Seconds last_activity_{};
  bool touched_ = false;
  /// The user has moved the selection since offer_primary() last looked.
  bool reselected_ = false;
  std::string to_paste_;
  std::string composed_;
  /// Where a password's graphemes end. It is a member so that steady frames allocate nothing.
  std::vector<std::size_t> ends_;
};

/// Typed or pasted text without control codes, and with the line ends that the field can hold.
std::string cleaned(std::string_view text, TextKind kind);
/// What an arrow key, Backspace or Delete goes by.
TextEdit::Granularity granularity_of(Chord chord, TextKind kind);

/// The direction of the paragraph that holds `offset`.
TextDirection direction_at(std::string_view text, std::size_t offset);

/// Scrolls a view while a selection is dragged past its edge: the further, the faster.
class EdgeScroll {
 public:
  /// How far to scroll in this pass, for a pointer at `at` and a view from `start` to `end`.
  double step(Ui& ui, bool dragging, double at, double start, double end);

 private:
  std::optional<Seconds> last_;
};

}  // namespace zui::detail
