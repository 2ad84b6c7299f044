#include "tree/words.hpp"

#include <algorithm>
#include <array>

#include "tree/number.hpp"

namespace zui::detail {
namespace {

enum class Byte : std::uint8_t { Separator, Digit, NameStart, Other };

Byte kind_of(char byte) {
  static constexpr auto kinds = [] {
    std::array<Byte, 256> table{};
    table.fill(Byte::Other);
    for (std::size_t c = '0'; c <= '9'; ++c) table[c] = Byte::Digit;
    for (std::size_t c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = Byte::NameStart;
    table['#'] = table['/'] = Byte::NameStart;
    for (const char c : std::string_view(" \t\n:=,|()[]*")) {
      table[static_cast<std::uint8_t>(c)] = Byte::Separator;
    }
    return table;
  }();
  return kinds[static_cast<std::uint8_t>(byte)];
}

WordKind kind_of(std::string_view word, std::size_t digits, bool follows_text) {
  if (digits == 0) return WordKind::Text;
  const bool names = kind_of(word[0]) == Byte::NameStart || (follows_text && digits == word.size());
  return names ? WordKind::Number : WordKind::Value;
}

/// Whether the text after a number starts with a unit, which makes that number a measurement.
bool starts_with_unit(std::string_view rest) {
  constexpr std::string_view units =
      " % B kB KB MB GB TB KiB MiB GiB TiB byte bytes bps kbps Mbps Gbps ns us \u00B5s ms s sec min"
      " h Hz kHz MHz GHz fps FPS px rpm dB \u00B0C ";
  if (!rest.starts_with(' ')) return false;
  const std::string_view word = rest.substr(1, rest.find_first_of(" /,)]", 1) - 1);
  for (auto at = units.find(word); !word.empty() && at != units.npos; at = units.find(word, ++at)) {
    if (units[at - 1] == ' ' && units[at + word.size()] == ' ') return true;
  }
  return false;
}

bool is_skipped(const Node& box) { return box.has(Flag::OwnLayer | Flag::Secret); }

/// The box that is read after `box`.
const Node* next_read(const Node* box) {
  return box + (is_skipped(*box) || is_field(*box) ? box->span : 1);
}

}  // namespace

std::string_view name_of(const Tree& tree, const Node& box) {
  if (box.name.size != 0) return tree.bytes.view(box.name);
  const bool has_text =
      box.has(Flag::Text) && box.font != FontId::Icons && !is_field(box) && !box.has(Flag::Number);
  return has_text ? tree.bytes.view(box.text) : std::string_view();
}

bool is_field(const Node& box) {
  return box.role == Role::TextField || box.role == Role::NumberField || box.role == Role::Slider ||
         box.role == Role::Combo || box.role == Role::ColorField;
}

void WordReader::restart(std::size_t max_boxes) {
  max_boxes_ = max_boxes;
  sites_.clear();
  text_sites_.clear();
  cell_ = 0;
}

void WordReader::read(const Tree& tree, const Node& root, std::vector<Word>& words) {
  for (const Node* box = &root; root.contains(box) && sites_.size() < max_boxes_;
       box = next_read(box)) {
    if (!is_skipped(*box)) read_box(tree, *box, words);
  }
}

void WordReader::read_box(const Tree& tree, const Node& box, std::vector<Word>& words) {
  // A closed section is otherwise a part of an open one.
  if (!box.has(Flag::Hidden)) sites_.push_back(hash_of(box.site));
  if (box.role == Role::Cell) {
    cell_ = BoxKey(name_of(tree, box)).hash();
    return;
  }
  add(name_of(tree, box), box, false, words);
  if (!is_field(box)) return;
  if (numbers_used_ == numbers_.size()) numbers_.emplace_back();
  add(value_of(tree, box, numbers_[numbers_used_++]), box, box.role != Role::TextField, words);
}

void WordReader::read_text(std::string_view text, const Node& box, std::vector<Word>& words) {
  add(text, box, false, words);
}

void WordReader::add(std::string_view text, const Node& box, bool all_values,
                     std::vector<Word>& words) {
  if (text.empty()) return;
  const std::uint64_t site = combine(cell_, hash_of(box.site));
  const auto known = std::ranges::find(text_sites_, site, &TextSite::site);
  const std::uint64_t repeats = known != text_sites_.end() ? ++known->repeats : 0;
  if (repeats == 0) text_sites_.push_back({site});
  // Names and values are counted apart, so that one does not shift the other.
  std::uint64_t next_name = combine(site, 2 * repeats);
  std::uint64_t next_value = combine(site, 2 * repeats + 1);
  text = text.substr(0, max_read_bytes);
  bool follows_text = false;
  for (std::size_t end = 0; end < text.size(); ++end) {
    const std::size_t begin = end;
    std::size_t digits = 0;
    for (; end < text.size() && kind_of(text[end]) != Byte::Separator; ++end) {
      digits += kind_of(text[end]) == Byte::Digit ? 1 : 0;
    }
    const std::string_view word(text.data() + begin, end - begin);
    WordKind kind = all_values ? WordKind::Value : kind_of(word, digits, follows_text);
    const bool whole = digits > 0 && digits == word.size() && !all_values;
    const bool has_unit = (whole || (kind == WordKind::Number && word[0] <= '9')) &&
                          starts_with_unit(text.substr(end));
    if (has_unit) kind = WordKind::Value;
    if (!word.empty()) {
      words.emplace_back() = {kind == WordKind::Value ? next_value++ : next_name++, word, &box,
                              kind, whole && !has_unit && !is_field(box)};
    }
    follows_text = !word.empty() && kind == WordKind::Text && end < text.size() && text[end] == ' ';
  }
}

Likeness compare_texts(const Tree& a, std::span<const Node* const> a_roots, const Tree& b,
                       std::span<const Node* const> b_roots) {
  if (a_roots.size() != b_roots.size()) return Likeness::Unknown;
  Likeness likeness = Likeness::Same;
  std::size_t boxes = 0;
  for (std::size_t root = 0; root < a_roots.size(); ++root) {
    for (const Node *x = a_roots[root], *y = b_roots[root];
         a_roots[root]->contains(x) || b_roots[root]->contains(y);
         x = next_read(x), y = next_read(y)) {
      if (boxes == WordReader::usual_boxes) return likeness;
      if (!a_roots[root]->contains(x) || !b_roots[root]->contains(y)) return Likeness::Unknown;
      if (is_skipped(*x) && is_skipped(*y)) continue;
      if (is_skipped(*x) || is_skipped(*y) || x->has(Flag::Hidden) != y->has(Flag::Hidden) ||
          x->role != y->role || name_of(a, *x) != name_of(b, *y)) {
        return Likeness::Unknown;
      }
      if (!x->has(Flag::Hidden)) ++boxes;
      if (!is_field(*x) || a.bytes.view(x->value) == b.bytes.view(y->value)) continue;
      if (x->role == Role::TextField) return Likeness::Unknown;
      likeness = Likeness::SameNames;
    }
  }
  return likeness;
}

}  // namespace zui::detail
