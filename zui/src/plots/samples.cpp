#include <cmath>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "plots/scan.hpp"

namespace zui {
namespace {

template <class Number>
void widen(const std::byte* from, std::size_t stride, std::span<double> out) {
  std::size_t at = 0;
  // A fixed length lets the compiler use vectors.
  for (std::array<Number, 8> some; stride == sizeof(Number) && at + 8 <= out.size(); at += 8) {
    std::memcpy(some.data(), from + at * sizeof(Number), sizeof(some));
    for (std::size_t lane = 0; lane < 8; ++lane) out[at + lane] = static_cast<double>(some[lane]);
  }
  for (Number value; at < out.size(); ++at) {
    std::memcpy(&value, from + at * stride, sizeof(value));
    out[at] = static_cast<double>(value);
  }
}

}  // namespace

Samples Samples::evenly(std::size_t count, double start, double step) {
  Samples samples;
  samples.size_ = count;
  samples.start_ = start;
  samples.step_ = step;
  return samples;
}

Samples Samples::rotated(std::size_t oldest) const {
  Samples samples = *this;
  if (size_ > 0) samples.offset_ = (offset_ + oldest % size_) % size_;
  return samples;
}

const void* Samples::address() const {
  return data_ != nullptr ? static_cast<const std::byte*>(data_) + offset_ * stride_ : nullptr;
}

double Samples::operator[](std::size_t at) const {
  double value = 0;
  return read(at, {&value, 1}).front();
}

std::span<const double> Samples::read(std::size_t first, std::span<double> buffer) const {
  first += offset_;
  if (first >= size_) first -= size_;
  const std::size_t straight = std::min(buffer.size(), size_ - first);
  if (straight < buffer.size()) {
    convert(0, buffer.subspan(straight));
  } else if (is_real_ && bytes_ == sizeof(double) && stride_ == sizeof(double)) {
    return {static_cast<const double*>(data_) + first, straight};
  }
  convert(first, buffer.first(straight));
  return buffer;
}

void Samples::convert(std::size_t first, std::span<double> out) const {
  if (get_ != nullptr) return get_(owner_.get(), first, out);
  if (data_ == nullptr) {
    auto index = static_cast<double>(first);
    for (double& value : out) value = start_ + step_ * index++;
    return;
  }
  const std::byte* const from = static_cast<const std::byte*>(data_) + first * stride_;
  if (is_real_) return (are_floats() ? widen<float> : widen<double>)(from, stride_, out);
  switch (bytes_) {
    case 1: return (is_signed_ ? widen<std::int8_t> : widen<std::uint8_t>)(from, stride_, out);
    case 2: return (is_signed_ ? widen<std::int16_t> : widen<std::uint16_t>)(from, stride_, out);
    case 4: return (is_signed_ ? widen<std::int32_t> : widen<std::uint32_t>)(from, stride_, out);
    default: return (is_signed_ ? widen<std::int64_t> : widen<std::uint64_t>)(from, stride_, out);
  }
}

namespace detail {

AxisRange extent(std::span<const double> values, double floor) {
  AxisRange range;
#ifdef __SSE2__
  if (values.size() >= 8) {
    // These keep their second operand where the first is NaN.
    __m128d low = _mm_set1_pd(infinite);
    __m128d high = _mm_set1_pd(-infinite);
    __m128d other_low = low;
    __m128d other_high = high;
    const auto take = [&](const double* four) {
      low = _mm_min_pd(_mm_loadu_pd(four), low);
      high = _mm_max_pd(_mm_loadu_pd(four), high);
      other_low = _mm_min_pd(_mm_loadu_pd(four + 2), other_low);
      other_high = _mm_max_pd(_mm_loadu_pd(four + 2), other_high);
    };
    for (std::size_t at = 0; at + 4 < values.size(); at += 4) take(&values[at]);
    take(&values[values.size() - 4]);
    low = _mm_min_pd(low, other_low);
    high = _mm_max_pd(high, other_high);
    range = {_mm_cvtsd_f64(_mm_min_sd(low, _mm_unpackhi_pd(low, low))),
             _mm_cvtsd_f64(_mm_max_sd(high, _mm_unpackhi_pd(high, high)))};
    if (range.low > floor && range.high < infinite) return range;
    range = {};
  }
#endif
  for (const double value : values) {
    if (has_place(value, floor)) range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range;
}

bool rises(std::span<const double> values) {
  std::size_t at = 0;
#ifdef __SSE2__
  __m128d falls = _mm_setzero_pd();
  const auto pair_falls = [](const double* three) {
    return _mm_cmpnle_pd(_mm_loadu_pd(three), _mm_loadu_pd(three + 1));
  };
  for (; at + 4 < values.size(); at += 4) {
    falls = _mm_or_pd(falls, _mm_or_pd(pair_falls(&values[at]), pair_falls(&values[at + 2])));
  }
  if (_mm_movemask_pd(falls) != 0) return false;
#endif
  for (; at + 1 < values.size(); ++at) {
    if (!(values[at] <= values[at + 1])) return false;
  }
  return values.empty() || !std::isnan(values.back());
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

}  // namespace detail
}  // namespace zui
