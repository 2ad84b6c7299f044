#pragma once

#include <memory>
#include <optional>

#include <zui/ui/widgets/code_editor.hpp>

#include "code/find_bar.hpp"
#include "code/indenting.hpp"
#include "code/viewport.hpp"
#include "editing/completion_list.hpp"
#include "editing/text_input.hpp"

namespace zui::detail {

/// The state of a code_editor(), which is the current box.
class CodeEditor {
 public:
  CodeEditor() { input_.kind = TextKind::Code; }

  CodeResponse run(Ui& ui, std::string_view name, const std::shared_ptr<CodeText>& text,
                   const CodeOptions& options, bool editable);
  /// Has the next run() commit any edit that is under way.
  void end_edit() { ends_edit_ = true; }

 private:
  // editor.cpp
  void adopt(const std::shared_ptr<CodeText>& text);
  void load_selection();
  void store_selection();
  void open_tools(Ui& ui);
  void apply_pointer(Ui& ui, CodeResponse& response);
  TextRange unit_at(const StoredLine& line, TextPlace place, int clicks) const;
  std::optional<std::size_t> mark_under_pointer(Ui& ui) const;
  void draw(Ui& ui, const CodeResponse& response);
  void explain_problem(Ui& ui, const Rect& caret);
  void show_tools(Ui& ui, CodeResponse& response);
  void describe_text(Ui& ui);
  void report_phases(CodeResponse& response);

  // editor_keys.cpp
  void take_input(Ui& ui, CodeResponse& response);
  void note_leaving(Ui& ui, CodeResponse& response);
  bool take_moving_key(Ui& ui, Chord chord);
  void move_by_lines(RowIndex lines, bool extend);
  void take_jumping_keys(Ui& ui, CodeResponse& response);
  void go_to_problem(bool forward);
  bool take_editing_key(Ui& ui, Chord chord);
  void erase(Chord chord);
  void paste(std::string_view pasted);
  void take_text(Ui& ui);
  void apply(CodeEdit edit) { changed_ = text_->apply(std::move(edit)) || changed_; }
  IndentStyle indent() const;
  CompletionList::Caret completion_caret() const;
  void update_completions(Ui& ui, const Response& response);

  // These four hold for one run().
  CodeText* text_ = nullptr;
  const CodeOptions* options_ = nullptr;
  bool editable_ = false;
  bool changed_ = false;

  std::weak_ptr<CodeText> known_;
  /// The CodeText::show_count() that the view has followed.
  std::uint64_t shows_ = 0;
  /// Its selection is a copy of the text's, and its history is not used.
  TextInput input_;
  CodeViewport view_;
  FindBar find_;
  CompletionList completions_;
  bool asking_for_line_ = false;
  bool autofocused_ = false;

  bool editing_ = false;
  bool ends_edit_ = false;
  /// The last pass had a Tab that nobody had taken.
  bool tab_was_pending_ = false;
  /// Tab moves the focus if it has just brought it here, and after Escape or Ctrl+Enter.
  enum class Stay : std::uint8_t { Working, PassingThrough, Done };
  Stay stay_ = Stay::Working;

  /// Where Up and Down aim, for as long as the caret is where they left it.
  struct Column {
    double x = 0;
    std::size_t caret = 0;
  };
  std::optional<Column> column_;
  EdgeScroll edge_x_;
  EdgeScroll edge_y_;
  /// The text's revision when the pointer last selected. Empty if the press was in another text.
  std::optional<std::uint64_t> pointed_revision_;
  bool pressed_in_gutter_ = false;
  std::optional<std::size_t> pressed_mark_;
  /// The problem that F8 went to.
  std::shared_ptr<const Annotations::Label> explained_;
};

}  // namespace zui::detail
