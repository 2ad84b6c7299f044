#include "lists/sort_keys.hpp"

#include <algorithm>
#include <bit>

namespace zui::detail {
namespace {

constexpr std::size_t part_bytes = sizeof(std::uint64_t);

bool is_digit(char c) { return c >= '0' && c <= '9'; }

void append_big_endian(std::uint64_t value, unsigned bytes, std::string& key) {
  while (bytes-- > 0) key += static_cast<char>(value >> (8 * bytes));
}

}  // namespace

void append_natural_key(std::string_view text, std::string& key) {
  constexpr std::size_t long_run = 0xFF;
  for (auto at = text.begin(); at != text.end();) {
    if (!is_digit(*at)) {
      // A zero byte ends the key.
      key += *at != '\0' ? *at : '\1';
      ++at;
      continue;
    }
    const auto end = std::find_if_not(at, text.end(), is_digit);
    at = std::find_if(at, end, [](char c) { return c != '0'; });
    const auto digits = static_cast<std::size_t>(end - at);
    key += '0';
    key += static_cast<char>(std::min(digits, long_run));
    if (digits >= long_run) append_big_endian(digits, 4, key);
    key.append(at, end);
    at = end;
  }
  key += '\0';
}

void append_number_key(double nearest, int rest, std::string& key) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  const auto bits = std::bit_cast<std::uint64_t>(nearest == 0 ? 0.0 : nearest);
  append_big_endian((bits & sign) != 0 ? ~bits : bits | sign, 8, key);
  const int biased = rest + 0x8000;
  append_big_endian(static_cast<std::uint64_t>(biased), 2, key);
}

void reverse_key(std::string& key, std::size_t start) {
  for (char& byte : std::span(key).subspan(start)) byte = static_cast<char>(~byte);
}

void SortKeys::clear() {
  bytes_.clear();
  ends_.clear();
}

void SortKeys::load(Entry& entry, std::size_t depth) const {
  const std::size_t first = (entry.item > 0 ? ends_[entry.item - 1] : 0) + depth;
  const std::size_t end = ends_[entry.item];
  entry.part = 0;
  for (std::size_t at = first; at < first + part_bytes; ++at) {
    entry.part = entry.part << 8U | (at < end ? static_cast<unsigned char>(bytes_[at]) : 0U);
  }
  entry.has_more = first + part_bytes < end;
}

// Eight bytes at a time, so that a comparison follows no pointer.
void SortKeys::sort(std::vector<std::uint32_t>& order) {
  entries_.resize(ends_.size());
  for (std::uint32_t item = 0; item < entries_.size(); ++item) entries_[item].item = item;
  const auto before = [](const Entry& a, const Entry& b) {
    return a.part != b.part ? a.part < b.part : a.item < b.item;
  };
  for (waiting_.assign(1, {entries_, 0}); !waiting_.empty();) {
    const auto [entries, depth] = waiting_.back();
    waiting_.pop_back();
    for (Entry& entry : entries) load(entry, depth);
    if (!std::ranges::is_sorted(entries, before)) std::ranges::sort(entries, before);
    for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
      while (end < entries.size() && entries[end].part == entries[first].part) ++end;
      if (end - first < 2 || !entries[first].has_more) continue;
      waiting_.push_back({entries.subspan(first, end - first), depth + part_bytes});
    }
  }
  order.resize(entries_.size());
  std::ranges::transform(entries_, order.begin(), &Entry::item);
}

}  // namespace zui::detail
