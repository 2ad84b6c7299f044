#include "tree/words.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

constexpr std::string_view separators = " \t\n:=,|()[]*";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

WordKind kind_of(std::string_view word, bool follows_text) {
  if (std::ranges::none_of(word, is_digit)) return WordKind::Text;
  const bool names = is_letter(word[0]) || word[0] == '#' || word[0] == '/' ||
                     (follows_text && std::ranges::all_of(word, is_digit));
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

}  // namespace

std::string_view name_of(const Tree& tree, const Node& box) {
  if (box.name.size != 0) return tree.bytes.view(box.name);
  const bool has_text = box.has(Flag::Text) && box.font != FontId::Icons && !is_field(box);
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
  for (const Node* box = &root; root.contains(box) && sites_.size() < max_boxes_;) {
    const bool skipped = box->has(Flag::OwnLayer | Flag::Secret);
    if (!skipped) read_box(tree, *box, words);
    box += skipped || is_field(*box) ? box->span : 1;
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
  if (is_field(box)) add(tree.bytes.view(box.value), box, box.role != Role::TextField, words);
}

void WordReader::read_text(std::string_view text, const Node& box, std::vector<Word>& words) {
  add(text, box, false, words);
}

void WordReader::add(std::string_view text, const Node& box, bool all_values,
                     std::vector<Word>& words) {
  if (text.empty()) return;
  const std::uint64_t site = combine(cell_, hash_of(box.site));
  const auto repeats = static_cast<std::uint64_t>(std::ranges::count(text_sites_, site));
  text_sites_.push_back(site);
  // Names and values are counted apart, so that one does not shift the other.
  std::uint64_t next_name = combine(site, 2 * repeats);
  std::uint64_t next_value = combine(site, 2 * repeats + 1);
  text = text.substr(0, max_read_bytes);
  bool follows_text = false;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    WordKind kind = all_values ? WordKind::Value : kind_of(word, follows_text);
    if (kind == WordKind::Number && word[0] <= '9' && starts_with_unit(text.substr(word.size()))) {
      kind = WordKind::Value;
    }
    if (!word.empty()) {
      words.push_back({kind == WordKind::Value ? next_value++ : next_name++, word, &box, kind});
    }
    text.remove_prefix(word.size());
    follows_text = !word.empty() && kind == WordKind::Text && text.starts_with(' ');
    text.remove_prefix(text.empty() ? 0 : 1);
  }
}

}  // namespace zui::detail
