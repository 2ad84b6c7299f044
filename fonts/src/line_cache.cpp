#include "line_cache.hpp"

#include <algorithm>
#include <utility>

namespace zui::detail {
namespace {

/// Lines are dropped once they take this much, or twice what recent frames needed.
constexpr std::size_t budget_bytes = std::size_t{4} << 20U;
constexpr std::uint64_t recent_frames = 4;
/// How often a cache that one busy frame swelled is looked at again.
constexpr std::uint64_t review_frames = 256;

}  // namespace

std::uint64_t LineCache::hash_long(std::string_view text) {
  const char* last = text.data() + text.size() - 16;
  std::uint64_t hash = text.size();
  for (const char* at = text.data(); at < last; at += 16) {
    hash = mix(load<std::uint64_t>(at), load<std::uint64_t>(at + 8) ^ hash);
  }
  return mix(load<std::uint64_t>(last), load<std::uint64_t>(last + 8) ^ hash);
}

const TextLine& LineCache::insert(const Key& key, const TextLine& line) {
  if (++count_ * 3 > slots_.size()) {
    for (const Slot& slot : reset_table(slots_.size() * 2)) {
      if (slot.entry != nullptr) place(slot);
    }
  }
  Entry* entry = copy({frame_, line});
  place({key, entry});
  return entry->line;
}

LineCache::Entry* LineCache::copy(const Entry& entry) {
  const TextLine& line = entry.line;
  std::byte* memory = arena_.allocate(sizeof(Entry) + line.glyphs.size_bytes() + line.text.size());
  auto* glyphs = reinterpret_cast<GlyphQuad*>(memory + sizeof(Entry));
  auto* text = reinterpret_cast<char*>(std::ranges::copy(line.glyphs, glyphs).out);
  std::ranges::copy(line.text, text);
  Entry* result = std::construct_at(reinterpret_cast<Entry*>(memory), entry);
  result->line.glyphs = {glyphs, line.glyphs.size()};
  result->line.text = {text, line.text.size()};
  return result;
}

std::vector<LineCache::Slot> LineCache::reset_table(std::size_t capacity) {
  mask_ = capacity - 1;
  tags_ = std::vector<std::uint8_t>(capacity);
  return std::exchange(slots_, std::vector<Slot>(capacity));
}

void LineCache::place(const Slot& slot) {
  const std::uint64_t whole = hash(slot.key);
  std::size_t at = whole & mask_;
  while (tags_[at] != 0) at = (at + 1) & mask_;
  tags_[at] = tag_of(whole);
  slots_[at] = slot;
}

void LineCache::begin_frame() {
  ++frame_;
  finds_ = 0;
  missed_before_ = std::exchange(missed_, false);
  if (arena_.size() <= budget_bytes) return;
  if (arena_.size() > 2 * kept_bytes_ || frame_ % review_frames == 0) compact();
}

void LineCache::compact() {
  std::vector<Slot> kept = std::move(slots_);
  std::erase_if(kept, [&](const Slot& slot) {
    return slot.entry == nullptr || frame_ - slot.entry->last_used > recent_frames;
  });
  // Lines were stored in the order of their first use, which is about the order of their next.
  std::ranges::sort(kept, {}, &Slot::entry);
  const LineArena old = std::exchange(arena_, {});
  count_ = kept.size();
  reset_table(std::max(first_capacity, std::bit_ceil(count_ * 3)));
  for (const Slot& slot : kept) place({slot.key, copy(*slot.entry)});
  kept_bytes_ = arena_.size();
}

void LineCache::clear() { *this = {}; }

bool LineCache::has_unused() const {
  return std::ranges::any_of(slots_, [&](const Slot& slot) {
    return slot.entry != nullptr && slot.entry->last_used != frame_;
  });
}

}  // namespace zui::detail
