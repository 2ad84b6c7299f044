#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include <zui/fonts/text_engine.hpp>

#include "arena.hpp"

namespace zui::detail {

/// Shaped lines by text and font, in a flat table over one arena.
class LineCache {
 public:
  /// Up to this size a key holds the text itself, so a hit never reads the stored copy.
  static constexpr std::size_t short_size = 16;

  struct Key {
    /// A short text's first and last bytes, which overlap; for a longer one, a hash.
    std::uint64_t head = 0;
    std::uint64_t tail = 0;
    /// The font's size, its face, the size of a short text, and in the top byte its surroundings.
    std::uint64_t rest = 0;

    friend bool operator==(const Key&, const Key&) = default;
  };

  static Key key_of(std::string_view text, SizedFont font) {
    const char* bytes = text.data();
    const std::size_t size = text.size();
    Key key{.rest = std::bit_cast<std::uint32_t>(font.pixels) |
                    static_cast<std::uint64_t>(font.face) << 32U |
                    std::uint64_t{std::min(size, short_size + 1)} << 48U};
    if (size > short_size) {
      key.head = hash_long(text);
    } else if (size >= 8) {
      key.head = load<std::uint64_t>(bytes);
      key.tail = load<std::uint64_t>(bytes + size - 8);
    } else if (size >= 4) {
      key.head = load<std::uint32_t>(bytes);
      key.tail = load<std::uint32_t>(bytes + size - 4);
    } else if (size > 0) {
      key.head = load<std::uint8_t>(bytes) | std::uint64_t{load<std::uint8_t>(bytes + size / 2)}
                                                 << 8U;
      key.tail = load<std::uint8_t>(bytes + size - 1);
    }
    return key;
  }

  static std::uint64_t hash_long(std::string_view text);
  static std::uint64_t hash(const Key& key) { return mix(key.head, key.tail + key.rest); }

  /// Only a `text` over short_size is read.
  const TextLine* find(const Key& key, std::string_view text) {
    ++finds_;
    const std::uint64_t whole = hash(key);
    for (std::size_t at = whole & mask_;; at = (at + 1) & mask_) {
      if (tags_[at] == 0) return nullptr;
      const Slot& slot = slots_[at];
      if (tags_[at] == tag_of(whole) && slot.key == key &&
          (text.size() <= short_size || slot.entry->line.text == text)) {
        slot.entry->last_used = frame_;
        return &slot.entry->line;
      }
    }
  }

  /// How many times this frame has called find().
  std::size_t finds() const { return finds_; }

  /// Notes that `key` was not found, and returns whether its line is worth storing.
  ///
  /// While every frame brings new text, only what has come before is. A short text must then come
  /// at the same point of its frame too: values such as "HP 42" recur by chance.
  bool admits(const Key& key, std::size_t size) {
    missed_ = true;
    const std::uint64_t whole = hash(key);
    std::uint32_t& seen = seen_[(size <= short_size ? finds_ : whole) % seen_.size()];
    const auto tag = static_cast<std::uint32_t>(whole >> 32U);
    return std::exchange(seen, tag) == tag || !missed_before_;
  }

  /// Stores a copy of `line`, with its glyphs and its text. The key must be new.
  const TextLine& insert(const Key& key, const TextLine& line);

  /// Drops the lines that have not been used lately, if there are many.
  void begin_frame();
  void clear();
  /// Whether it holds a line that this frame has not used.
  bool has_unused() const;

 private:
  struct Entry {
    std::uint64_t last_used;
    TextLine line;
  };
  struct Slot {
    Key key{};
    Entry* entry = nullptr;
  };
  static constexpr std::size_t first_capacity = 128;

  template <class T>
  static T load(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }
  /// Every bit of the result depends on every bit of both arguments.
  static std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    const auto product = __uint128_t{a ^ 0x9E3779B97F4A7C15U} * (b ^ 0xD1B54A32D192ED03U);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }
  static std::uint8_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint8_t>(hash >> 56U | 1U);
  }

  Entry* copy(const Entry& entry);
  /// Replaces the table with an empty one, and returns its slots.
  std::vector<Slot> reset_table(std::size_t capacity);
  void place(const Slot& slot);
  void compact();

  std::vector<Slot> slots_{first_capacity};
  /// For each slot, a few bits of its hash, or zero if it is empty. These stay in the processor's
  /// cache, so a text that is new costs no trip to memory.
  std::vector<std::uint8_t> tags_ = std::vector<std::uint8_t>(first_capacity);
  std::size_t mask_ = first_capacity - 1;
  std::uint64_t frame_ = 0;
  std::size_t count_ = 0;
  LineArena arena_;
  /// The arena's size after the last compaction.
  std::size_t kept_bytes_ = 0;
  std::size_t finds_ = 0;
  /// Whether this frame, and the one before, called admits().
  bool missed_ = false;
  bool missed_before_ = false;
  /// Parts of the hashes that admits() has been given.
  std::array<std::uint32_t, 8192> seen_{};
};

}  // namespace zui::detail
