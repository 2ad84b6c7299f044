#include "span_row.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace zui::detail {
namespace {

constexpr std::uint32_t group_bits = 6;
constexpr std::uint32_t group_size = 1U << group_bits;
constexpr int level_of_one = 64;
constexpr int mantissa_bits = 52;

int exponent_of(double value) {
  return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> mantissa_bits & 0x7FFU) - 1023;
}

Coarseness level_of(int exponent) {
  return static_cast<Coarseness>(std::clamp(exponent + level_of_one, 0, int{coarsest}));
}

/// Returns the coarsest level at which two times lie in different cells.
Coarseness parting_level(double a, double b) {
  if (a == b) return 0;
  const std::uint64_t differing = std::bit_cast<std::uint64_t>(a) ^ std::bit_cast<std::uint64_t>(b);
  const int highest = 63 - std::countl_zero(differing);
  if (highest == 63) return coarsest;
  return level_of(std::max(exponent_of(a), exponent_of(b)) - std::max(0, mantissa_bits - highest));
}

/// The runs of a large row lie far apart, and waiting for memory would take most of a frame.
void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// Returns a bit for each of a group's levels that is at least `level`, eight at a time.
std::uint64_t at_least(const Coarseness* group, Coarseness level) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101010101010101;
  const std::uint64_t lift = ones * (128U - level);
  std::uint64_t found = 0;
  for (std::uint32_t at = 0; at < group_size; at += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, group + at, 8);
    // The product gathers the top bit of each byte in the top byte.
    found |= (((eight + lift) & (ones << 7U)) * 0x0002040810204081 >> 56U) << at;
  }
  return found;
}

}  // namespace

Coarseness coarseness_for(double time) {
  return std::max<Coarseness>(1, level_of(exponent_of(time)));
}

double cell_length(Coarseness level) { return std::ldexp(1.0, level - level_of_one); }

void SpanRow::append(const RowSpan& span) {
  Coarseness level = coarsest;
  if (!spans_.empty()) {
    const RowSpan& before = spans_.back();
    level = std::max(parting_level(before.begin, span.begin),
                     coarseness_for(std::max(before.end - before.begin, span.end - span.begin)));
  }
  std::size_t at = spans_.size();
  spans_.push_back(span);
  for (std::size_t tier = 0; tier < tiers_.size() || at > 0; ++tier, at >>= group_bits) {
    if (tier == tiers_.size()) tiers_.push_back({coarsest});
    std::vector<Coarseness>& levels = tiers_[tier];
    if (levels.size() % group_size != 0 || at >= levels.size()) {
      levels.resize((at | (group_size - 1)) + 1);
    }
    levels[at] = std::max(levels[at], level);
  }
}

void SpanRow::truncate(std::uint32_t count) {
  spans_.resize(count);
  if (count <= 1) return tiers_.clear();
  std::size_t last = count - 1;
  for (std::size_t tier = 0; tier < tiers_.size(); ++tier, last >>= group_bits) {
    std::vector<Coarseness>& levels = tiers_[tier];
    levels.resize(last + 1);
    levels.resize((last | (group_size - 1)) + 1);
    if (tier + 1 == tiers_.size()) break;
    tiers_[tier + 1][last >> group_bits] =
        *std::max_element(levels.end() - group_size, levels.end());
  }
}

std::uint32_t SpanRow::first_from(double time) const {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(spans_, time, {}, &RowSpan::begin) -
                                    spans_.begin());
}

Positions SpanRow::within(double from, double to) const {
  std::uint32_t first = first_from(from);
  if (first > 0 && spans_[first - 1].end >= from) --first;
  const auto last = std::ranges::upper_bound(spans_, to, {}, &RowSpan::begin) - spans_.begin();
  return {first, std::max(first, static_cast<std::uint32_t>(last))};
}

std::uint32_t SpanRow::nearest(double time) const {
  const std::uint32_t next = first_from(time);
  if (next == 0) return 0;
  return next < size() && spans_[next].begin - time <= time - spans_[next - 1].end ? next
                                                                                   : next - 1;
}

void SpanRow::find_runs(Positions range, Coarseness level,
                        std::vector<std::uint32_t>& starts) const {
  starts.assign(1, range.first);
  if (range.size() > 1) collect(tiers_.size() - 1, 0, {range.first + 1, range.last}, level, starts);
  if (range.size() > 0) starts.push_back(range.last);
}

void SpanRow::collect(std::size_t tier, std::uint32_t group, Positions range, Coarseness level,
                      std::vector<std::uint32_t>& starts) const {
  const std::uint32_t base = group << group_bits;
  const std::uint32_t first = range.first >> (tier * group_bits);
  const std::uint32_t last = (range.last - 1) >> (tier * group_bits);
  std::uint64_t found = at_least(&tiers_[tier][base], level);
  if (first > base) found &= ~std::uint64_t{0} << (first - base);
  if (last - base < group_size) found &= ~std::uint64_t{0} >> (group_size - 1 - (last - base));
  const auto for_each_found = [&](const auto& visit) {
    for (std::uint64_t left = found; left != 0; left &= left - 1) {
      visit(base + static_cast<std::uint32_t>(std::countr_zero(left)));
    }
  };
  if (tier == 0) {
    return for_each_found([&](std::uint32_t at) {
      prefetch(&spans_[at - 1].end);
      prefetch(&spans_[at]);
      starts.push_back(at);
    });
  }
  for_each_found([&](std::uint32_t at) {
    prefetch(&tiers_[tier - 1][at << group_bits]);
    prefetch(&tiers_[tier - 1][(at << group_bits) + group_size - 1]);
  });
  for_each_found([&](std::uint32_t at) { collect(tier - 1, at, range, level, starts); });
}

}  // namespace zui::detail
