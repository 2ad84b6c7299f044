#include "plots/scan.hpp"

#include <cmath>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace zui::detail {
namespace {

AxisRange plain_extent(std::span<const double> values, double floor) {
  AxisRange range;
  for (const double value : values) {
    if (has_place(value, floor)) range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range;
}

#ifdef __SSE2__

/// The extremes of values that come two at a time. NaN leaves them as they are.
struct Lanes {
  __m128d low = _mm_set1_pd(infinite);
  __m128d high = _mm_set1_pd(-infinite);

  void take(const double* two) {
    low = _mm_min_pd(_mm_loadu_pd(two), low);
    high = _mm_max_pd(_mm_loadu_pd(two), high);
  }
  void take(const Lanes& other) {
    low = _mm_min_pd(low, other.low);
    high = _mm_max_pd(high, other.high);
  }
  /// `values` are those taken, for the rare case that an extreme has no place.
  AxisRange range(std::span<const double> values, double floor) const {
    const AxisRange all{_mm_cvtsd_f64(_mm_min_sd(low, _mm_unpackhi_pd(low, low))),
                        _mm_cvtsd_f64(_mm_max_sd(high, _mm_unpackhi_pd(high, high)))};
    return all.low > floor && all.high < infinite ? all : plain_extent(values, floor);
  }
};

#endif

/// Whether no value is NaN or less than the one before it.
bool rises(std::span<const double> values) {
  std::size_t at = 0;
#ifdef __SSE2__
  const std::size_t quarter = values.empty() ? 0 : (values.size() - 1) / 8 * 2;
  const auto falls_at = [&](std::size_t first) {
    return _mm_cmpnle_pd(_mm_loadu_pd(&values[first]), _mm_loadu_pd(&values[first + 1]));
  };
  __m128d falls = _mm_setzero_pd();
  for (; at < quarter; at += 2) {
    falls = _mm_or_pd(falls,
                      _mm_or_pd(_mm_or_pd(falls_at(at), falls_at(at + quarter)),
                                _mm_or_pd(falls_at(at + 2 * quarter), falls_at(at + 3 * quarter))));
  }
  if (_mm_movemask_pd(falls) != 0) return false;
  at = 4 * quarter;
#endif
  for (; at + 1 < values.size(); ++at) {
    if (!(values[at] <= values[at + 1])) return false;
  }
  return values.empty() || !std::isnan(values.back());
}

}  // namespace

AxisRange extent(std::span<const double> values, double floor) {
#ifdef __SSE2__
  if (values.size() >= 4) {
    Lanes some;
    Lanes others;
    for (std::size_t at = 0; at + 4 < values.size(); at += 4) {
      some.take(&values[at]);
      others.take(&values[at + 2]);
    }
    some.take(&values[values.size() - 4]);
    others.take(&values[values.size() - 2]);
    some.take(others);
    return some.range(values, floor);
  }
#endif
  return plain_extent(values, floor);
}

void block_extents(const Samples& samples, std::size_t first, std::span<AxisRange> out,
                   double floor) {
  std::size_t done = 0;
#ifdef __SSE2__
  const std::span<const double> all = samples.doubles();
  const std::size_t quarter = all.empty() ? 0 : out.size() / 4;
  const std::size_t apart = quarter * block_size;
  for (std::size_t block = 0; block < quarter; ++block) {
    const double* const from = &all[(first + block) * block_size];
    std::array<Lanes, 4> lanes;
    for (std::size_t at = 0; at < block_size; at += 2) {
      lanes[0].take(from + at);
      lanes[1].take(from + at + apart);
      lanes[2].take(from + at + 2 * apart);
      lanes[3].take(from + at + 3 * apart);
    }
    out[block] = lanes[0].range({from, block_size}, floor);
    out[block + quarter] = lanes[1].range({from + apart, block_size}, floor);
    out[block + 2 * quarter] = lanes[2].range({from + 2 * apart, block_size}, floor);
    out[block + 3 * quarter] = lanes[3].range({from + 3 * apart, block_size}, floor);
  }
  done = 4 * quarter;
#endif
  each_block(samples, (first + done) * block_size, (first + out.size()) * block_size,
             [&](std::size_t /*at*/, std::span<const double> block) {
               out[done++] = extent(block, floor);
             });
}

std::size_t place_of(std::span<const double> values, double value) {
  std::size_t at = 0;
#ifdef __SSE2__
  const auto equal_at = [&, wanted = _mm_set1_pd(value)](std::size_t first) {
    return _mm_or_pd(_mm_cmpeq_pd(_mm_loadu_pd(&values[first]), wanted),
                     _mm_cmpeq_pd(_mm_loadu_pd(&values[first + 2]), wanted));
  };
  while (at + 8 <= values.size() && _mm_movemask_pd(_mm_or_pd(equal_at(at), equal_at(at + 4))) == 0)
    at += 8;
#endif
  while (at < values.size() && values[at] != value) ++at;
  return at < values.size() ? at : 0;
}

bool rises(const Samples& samples, std::size_t begin, std::size_t end) {
  const std::span<const double> all = samples.doubles();
  std::array<double, 4 * block_size> buffer;
  const std::size_t most = all.empty() ? buffer.size() : std::size_t{1} << 18U;
  // Each part begins with the last sample of the one before.
  for (; begin < end; begin += most - 1) {
    const std::size_t count = std::min(most, end - begin);
    if (!rises(all.empty() ? samples.read(begin, std::span(buffer).first(count))
                           : all.subspan(begin, count))) {
      return false;
    }
  }
  return true;
}

AxisRange extent(const Samples& samples, std::size_t begin, std::size_t end, double floor) {
  AxisRange range;
  each_block(samples, begin, end, [&](std::size_t /*first*/, std::span<const double> values) {
    range.add(extent(values, floor));
  });
  return range;
}

std::size_t first_from(const Samples& sorted, std::size_t begin, std::size_t end, double value,
                       std::size_t guess) {
  std::size_t stride = 1;
  for (std::size_t at = guess; begin < end; stride = std::min(2 * stride, end - begin)) {
    if (at < begin || at >= end) {
      at = begin + (end - begin) / 2;
      stride = end - begin;
    }
    if (sorted[at] < value) {
      begin = at + 1;
      at += stride;
    } else {
      end = at;
      at -= stride;
    }
  }
  return begin;
}

std::size_t first_after(const Samples& sorted, std::size_t begin, std::size_t end, double value) {
  return first_from(sorted, begin, end, std::nextafter(value, infinite));
}

}  // namespace zui::detail
