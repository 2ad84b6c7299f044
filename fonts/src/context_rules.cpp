// HarfBuzz does not say how far a font's rules look, so this reads them from the tables. The
// layouts are those of the OpenType chapters on GSUB, GPOS and their common table formats.

#include "context_rules.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace zui::detail {
namespace {

/// Offsets may share their targets, so a small table can describe any number of rules.
constexpr std::int64_t max_steps = 2'000'000;
/// The lookup flags that make a rule skip base glyphs or ligatures.
constexpr std::uint32_t skips_letters = 0x6;

/// A place in a table, which is read in big-endian 16-bit words. Past the end they are 0.
class Words {
 public:
  explicit Words(std::span<const std::uint8_t> bytes = {}) : bytes_(bytes) {}

  std::uint32_t operator[](std::size_t index) const {
    if (2 * index + 1 >= bytes_.size()) return 0;
    return std::uint32_t{bytes_[2 * index]} << 8U | bytes_[2 * index + 1];
  }
  Words from(std::size_t index) const { return after_bytes(2 * index); }
  /// What an offset from here points to. A null offset gives nothing.
  Words follow(std::uint32_t offset) const { return offset == 0 ? Words() : after_bytes(offset); }
  Words child(std::size_t index) const { return follow((*this)[index]); }

 private:
  Words after_bytes(std::size_t count) const {
    return Words(bytes_.subspan(std::min(count, bytes_.size())));
  }

  std::span<const std::uint8_t> bytes_;
};

enum class Table : std::uint8_t { Gsub, Gpos };

struct Subtable {
  Table table;
  std::uint32_t type;
  std::uint32_t flags;
  Words words;
};

/// The parts of a contextual rule. Each is a list of glyphs, classes or offsets to coverages.
struct Rule {
  struct Part {
    Words items{};
    std::size_t count = 0;

    Words rest() const { return items.from(count); }
  };
  /// In reverse order.
  Part backtrack{};
  Part input{};
  Part lookahead{};
  /// A rule with no action only keeps other rules from matching.
  bool acts = true;
};

/// A list that starts with its length, which may count `omitted` items that are stored elsewhere.
Rule::Part list_at(Words words, std::uint32_t omitted = 0) {
  return {words.from(1), std::max(words[0], omitted) - omitted};
}

Rule read_rule(Words words, bool chained, std::uint32_t omitted) {
  if (!chained)
    return {.input = {words.from(2), list_at(words, omitted).count}, .acts = words[1] > 0};
  Rule rule{.backtrack = list_at(words)};
  rule.input = list_at(rule.backtrack.rest(), omitted);
  rule.lookahead = list_at(rule.input.rest());
  rule.acts = rule.lookahead.rest()[0] > 0;
  return rule;
}

class RuleReader {
 public:
  RuleReader(ContextRules& rules, std::vector<SlotGlyph>& glyphs) : rules_(rules), glyphs_(glyphs) {
    for (const SlotGlyph& each : glyphs) all_.set(each.slot);
    std::ranges::sort(glyphs_);
  }

  void read(const ActiveLookups& gsub, const ActiveLookups& gpos) {
    list_subtables(gsub, Table::Gsub);
    list_subtables(gpos, Table::Gpos);
    while (substitute_singles()) {
    }
    for (const Subtable& subtable : subtables_) {
      flags_ = subtable.flags;
      if (!step()) break;
      if (subtable.table == Table::Gsub) {
        read_substitution(subtable.type, subtable.words);
      } else {
        read_positioning(subtable.type, subtable.words);
      }
    }
    if (!step()) rules_.anywhere |= all_;
  }

 private:
  using Classes = std::map<std::uint32_t, SlotSet>;

  bool step(std::size_t count = 1) { return (steps_left_ -= static_cast<std::int64_t>(count)) > 0; }
  void give_up() { steps_left_ = 0; }

  void list_subtables(const ActiveLookups& lookups, Table table) {
    const Words header(lookups.table);
    if (!lookups.indices.empty() && header[0] != 1) return give_up();
    const std::uint32_t extension = table == Table::Gsub ? 7 : 9;
    for (const std::uint32_t index : lookups.indices) {
      const Words lookup = header.child(4).child(1 + index);
      for (std::size_t i = 0; i < lookup[2] && step(64); ++i) {
        const Words words = lookup.child(3 + i);
        if (lookup[0] == extension) {
          subtables_.push_back(
              {table, words[1], lookup[1], words.follow(words[2] << 16U | words[3])});
        } else {
          subtables_.push_back({table, lookup[0], lookup[1], words});
        }
      }
    }
  }

  std::span<const SlotGlyph> glyphs_between(std::uint32_t first, std::uint32_t last) const {
    const auto begin = std::ranges::lower_bound(glyphs_, first, {}, &SlotGlyph::glyph);
    const auto past = [&](const SlotGlyph& each) { return each.glyph > last; };
    return {begin, std::find_if(begin, glyphs_.end(), past)};
  }

  /// Calls `visit(glyph, coverage_index)` for those of glyphs_ that are in a coverage table.
  template <class Visit>
  void for_each_covered(Words coverage, Visit visit) {
    const bool ranges = coverage[0] == 2;
    if (!ranges && coverage[0] != 1) return give_up();
    for (std::uint32_t i = 0; i < coverage[1] && step(); ++i) {
      const Words item = coverage.from(2 + (ranges ? 3 * i : i));
      for (const SlotGlyph& each : glyphs_between(item[0], item[ranges ? 1 : 0])) {
        if (step()) visit(each, ranges ? item[2] + each.glyph - item[0] : i);
      }
    }
  }

  SlotSet covered(Words coverage) {
    SlotSet slots;
    for_each_covered(coverage, [&](SlotGlyph each, std::uint32_t) { slots.set(each.slot); });
    return slots;
  }

  SlotSet slots_with(std::uint32_t glyph) const {
    SlotSet slots;
    for (const SlotGlyph& each : glyphs_between(glyph, glyph)) slots.set(each.slot);
    return slots;
  }

  Classes classes(Words definition) {
    Classes result;
    const std::uint32_t format = definition[0];
    const std::uint32_t range_count = format == 2 ? definition[1] : 0;
    if (format > 2 || !step(glyphs_.size() + range_count)) give_up();
    if (!step()) return result;
    const auto range = [&](std::size_t index) { return definition.from(2 + 3 * index); };
    for (std::size_t i = 0; i < range_count; ++i) {
      if (range(i)[0] > range(i)[1] || (i > 0 && range(i)[0] <= range(i - 1)[1])) give_up();
    }
    std::size_t at = 0;
    for (const auto [glyph, slot] : glyphs_) {
      while (at < range_count && range(at)[1] < glyph) ++at;
      std::uint32_t value = at < range_count && range(at)[0] <= glyph ? range(at)[2] : 0;
      if (format == 1 && glyph - definition[1] < definition[2]) {
        value = definition[3 + glyph - definition[1]];
      }
      result[value].set(slot);
    }
    return result;
  }

  /// Returns whether any slot has gained a glyph.
  bool substitute_singles() {
    const std::size_t before = glyphs_.size();
    std::vector<SlotGlyph> made;
    for (const Subtable& subtable : subtables_) {
      if (subtable.table != Table::Gsub || subtable.type != 1) continue;
      const Words words = subtable.words;
      if (words[0] != 1 && words[0] != 2) give_up();
      for_each_covered(words.child(1), [&](SlotGlyph each, std::uint32_t index) {
        const std::uint32_t glyph = words[0] == 1 ? each.glyph + words[2] : words[3 + index];
        made.push_back({glyph & 0xFFFFU, each.slot});
      });
    }
    glyphs_.insert(glyphs_.end(), made.begin(), made.end());
    std::ranges::sort(glyphs_);
    glyphs_.erase(std::unique(glyphs_.begin(), glyphs_.end()), glyphs_.end());
    if (glyphs_.size() > 8 * slot_count) give_up();
    return step(glyphs_.size()) && glyphs_.size() > before;
  }

  void read_substitution(std::uint32_t type, Words words) {
    switch (type) {
      case 1: return;
      case 2:  // Several glyphs for one.
      case 3:  // Alternates, which may be chosen at random.
        rules_.anywhere |= covered(words.child(1));
        return;
      case 4: return read_ligatures(words);
      case 5:
      case 6: return read_contexts(words, type == 6);
      case 8: {  // Reverse chaining.
        Rule rule{.backtrack = list_at(words.from(2)), .input = {words.from(1), 1}};
        rule.lookahead = list_at(rule.backtrack.rest());
        return add_rule_of_coverages(words, rule);
      }
      default: return give_up();
    }
  }

  void read_positioning(std::uint32_t type, Words words) {
    switch (type) {
      case 1: return;
      case 2:
        if (words[0] != 1 && words[0] != 2) return give_up();
        // A pair with values for its second glyph uses that glyph up, so it cannot start the next.
        if (words[3] != 0 || (flags_ & skips_letters) != 0) {
          sequence_ = {covered(words.child(1)), all_};
          add_sequence();
        }
        return;
      case 3:  // Cursive attachment, and then the three kinds for marks.
      case 4:
      case 5:
      case 6: rules_.anywhere |= covered(words.child(1)); return;
      case 7:
      case 8: return read_contexts(words, type == 8);
      default: return give_up();
    }
  }

  /// Calls `visit(first, words)` for the rules that are listed by their first glyph.
  template <class Visit>
  void for_each_rule_by_glyph(Words words, Visit visit) {
    if (words[0] != 1) return give_up();
    for_each_covered(words.child(1), [&](SlotGlyph each, std::uint32_t index) {
      const Words set = index < words[2] ? words.child(3 + index) : Words();
      for (std::size_t i = 0; i < set[0] && step(); ++i) {
        visit(SlotSet().set(each.slot), set.child(1 + i));
      }
    });
  }

  void add_rule_of_glyphs(const SlotSet& first, const Rule& rule) {
    add_rule(rule, &first, [&](std::size_t, std::uint32_t glyph) { return slots_with(glyph); });
  }

  void add_rule_of_coverages(Words words, const Rule& rule) {
    add_rule(rule, nullptr,
             [&](std::size_t, std::uint32_t offset) { return covered(words.follow(offset)); });
  }

  void read_ligatures(Words words) {
    for_each_rule_by_glyph(words, [&](const SlotSet& first, Words ligature) {
      add_rule_of_glyphs(first, {.input = list_at(ligature.from(1), 1)});
    });
  }

  void read_contexts(Words words, bool chained) {
    if (words[0] == 3) return add_rule_of_coverages(words, read_rule(words.from(1), chained, 0));
    if (words[0] == 2) return read_class_contexts(words, chained);
    for_each_rule_by_glyph(words, [&](const SlotSet& first, Words rule) {
      add_rule_of_glyphs(first, read_rule(rule, chained, 1));
    });
  }

  void read_class_contexts(Words words, bool chained) {
    const SlotSet starts = covered(words.child(1));
    if (starts.none()) return;
    // For the backtrack, the input and the lookahead.
    std::array<Classes, 3> parts;
    for (std::size_t i = 0; i < 3; ++i) parts[i] = classes(words.child(chained ? 2 + i : 2));
    const auto members = [&](std::size_t part, std::uint32_t value) {
      const auto found = parts[part].find(value);
      return found == parts[part].end() ? SlotSet() : found->second;
    };
    const Rule::Part sets = list_at(words.from(chained ? 5 : 3));
    for (const auto& [value, slots] : parts[1]) {
      const SlotSet first = starts & slots;
      const Words set = value < sets.count ? words.follow(sets.items[value]) : Words();
      for (std::size_t i = 0; first.any() && i < set[0] && step(); ++i) {
        add_rule(read_rule(set.child(1 + i), chained, 1), &first, members);
      }
    }
  }

  /// `matching(part, item)` gives the slots that one item of a part matches. `first` is for the
  /// first glyph of the input, where the rule omits it.
  template <class Matching>
  void add_rule(const Rule& rule, const SlotSet* first, Matching matching) {
    sequence_.clear();
    const auto append = [&](std::size_t index, const Rule::Part& part) {
      for (std::size_t i = 0; i < part.count; ++i) {
        if (!step(4) || sequence_.emplace_back(matching(index, part.items[i])).none()) return false;
      }
      return true;
    };
    if (!rule.acts || !append(0, rule.backtrack)) return;
    std::ranges::reverse(sequence_);
    if (first != nullptr) sequence_.push_back(*first);
    if (append(1, rule.input) && append(2, rule.lookahead) && !sequence_.empty()) add_sequence();
  }

  /// A text that matches sequence_ matches each two neighbours in it, so noting the rarest will do.
  void add_sequence() {
    if (sequence_.size() == 1 || (flags_ & skips_letters) != 0) {
      rules_.anywhere |=
          *std::ranges::min_element(sequence_, {}, [](const SlotSet& set) { return set.count(); });
      return;
    }
    const auto pair_count = [&](std::size_t at) {
      return sequence_[at].count() * sequence_[at + 1].count();
    };
    std::size_t rarest = 0;
    for (std::size_t at = 1; at + 1 < sequence_.size(); ++at) {
      if (pair_count(at) < pair_count(rarest)) rarest = at;
    }
    step(32);
    for (Slot slot = 0; slot < slot_count; ++slot) {
      if (sequence_[rarest][slot]) rules_.pairs[slot] |= sequence_[rarest + 1];
    }
  }

  ContextRules& rules_;
  /// Sorted.
  std::vector<SlotGlyph>& glyphs_;
  SlotSet all_;
  std::vector<Subtable> subtables_;
  std::int64_t steps_left_ = max_steps;
  // The lookup and the rule at hand.
  std::uint32_t flags_ = 0;
  std::vector<SlotSet> sequence_;
};

}  // namespace

void ContextRules::add(const ActiveLookups& gsub, const ActiveLookups& gpos,
                       std::vector<SlotGlyph>& glyphs) {
  RuleReader(*this, glyphs).read(gsub, gpos);
}

}  // namespace zui::detail
