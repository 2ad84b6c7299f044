#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/lists.hpp>

namespace zui::detail {

/// How well a name matches what was typed, from the best to the worst.
enum class Match : std::uint8_t { Whole, Start, WordStart, Within, Initials, Scattered, None };
/// Both come from fold_for_search(). The query's words may come in any order, and the worst counts.
Match match_name(std::string_view text, std::string_view query);

/// The inside of a popup that picks one of many names: a search field over the best matches. The
/// focus stays in the field, while the arrow keys and the pointer move a highlight.
class SearchList {
 public:
  struct Options {
    /// The field's name. Without one there is no field, and a letter jumps to a name.
    std::string_view field{};
    /// The choice that is highlighted at first.
    std::size_t start = 0;
    /// Whether the list keeps its height during a search, so that a popup does not change sides.
    bool keeps_height = false;
  };
  struct Outcome {
    std::optional<std::size_t> chosen{};
    bool cancelled = false;
  };
  /// Fills the current box, a row, for a choice. Returns whether that can be chosen.
  using RowBody = FunctionRef<bool(std::size_t choice, bool highlighted)>;

  Outcome show(Ui& ui, std::string_view name, const Choices& choices, const Options& options,
               RowBody body);

 private:
  struct ShownRow {
    Id id = Id::None;
    RowIndex index = 0;
  };

  void search(const Choices& choices);
  RowIndex count() const;
  std::size_t choice_at(RowIndex row) const;
  void highlight(RowIndex row);
  void take_keys(Ui& ui);
  void jump_to_letter(const Choices& choices, std::string_view typed);
  void show_rows(Ui& ui, std::string_view name, RowBody body, Outcome& outcome);

  std::string query_;
  /// Best first. Nothing while every choice is shown, in its own order.
  std::optional<std::vector<std::size_t>> matches_;
  std::optional<std::size_t> choice_count_;
  std::vector<ShownRow> shown_;
  RowIndex highlighted_ = 0;
  bool reveal_ = false;
  /// Enter was pressed, and waits for the highlighted row to be in view.
  bool entered_ = false;
  Vec2d pointer_;
};

}  // namespace zui::detail
