#pragma once

// The words that a box shows, by which the items of an unkeyed loop are told apart.

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tree/hash.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// Words after this many bytes of a text are not read.
inline constexpr std::size_t max_read_bytes = 256;

enum class WordKind : std::uint8_t {
  Text,    ///< Has no digit.
  Number,  ///< A number that may be part of a name: "eth0", "#7", or the 2 of "Worker 2".
  Value,   ///< A number that may change at any time, such as "12%", or the value of a control.
};

struct Word {
  /// Equal for the words that have the same place in two items of one loop.
  std::uint64_t column = 0;
  std::string_view text{};
  const Node* box = nullptr;
  WordKind kind = WordKind::Text;
  /// A whole number with no unit, outside any control. It may be an ID, whatever its kind.
  bool is_bare = false;
};

/// Collects the words of one item. It reads only the start of a large one, and no popup.
class WordReader {
 public:
  static constexpr std::size_t few_boxes = 16;
  static constexpr std::size_t usual_boxes = 96;

  /// Ends the life of all the words that it has read.
  void forget() { numbers_used_ = 0; }
  /// Starts another item.
  void restart(std::size_t max_boxes = usual_boxes);
  /// Reads a box that is closed, with all that it holds.
  void read(const Tree& tree, const Node& root, std::vector<Word>& words);
  /// Reads one box without its descendants.
  void read_box(const Tree& tree, const Node& box, std::vector<Word>& words);
  /// Reads a name that a box has yet to be given.
  void read_text(std::string_view text, const Node& box, std::vector<Word>& words);
  /// The call sites of the boxes that were read, with repeats.
  const std::vector<std::uint64_t>& sites() const { return sites_; }

 private:
  struct TextSite {
    std::uint64_t site = 0;
    std::uint64_t repeats = 0;
  };

  void add(std::string_view text, const Node& box, bool all_values, std::vector<Word>& words);

  std::size_t max_boxes_ = 0;
  std::vector<std::uint64_t> sites_;
  std::vector<TextSite> text_sites_;
  /// The texts of the numbers that were read.
  std::deque<std::string> numbers_;
  std::size_t numbers_used_ = 0;
  /// The table cell that is being read. A row declares only those in view.
  std::uint64_t cell_ = 0;
};

enum class Likeness : std::uint8_t {
  Same,       ///< A WordReader would find the same words.
  SameNames,  ///< It would, apart from the values of controls.
  Unknown,
};

/// Compares two versions of an item by their whole texts, which is quicker than reading them.
Likeness compare_texts(const Tree& a, std::span<const Node* const> a_roots, const Tree& b,
                       std::span<const Node* const> b_roots);

/// The box's name or, if it has none, its text.
std::string_view name_of(const Tree& tree, const Node& box);
/// Whether the box is a control whose descendants only show its name and its value.
bool is_field(const Node& box);

}  // namespace zui::detail
