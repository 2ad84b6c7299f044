#include <algorithm>
#include <array>
#include <cstring>

#include <zui/ui/widgets/plot_samples.hpp>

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

std::span<const double> Samples::doubles() const {
  if (!is_real_ || bytes_ != sizeof(double) || stride_ != sizeof(double) || offset_ != 0) return {};
  return {static_cast<const double*>(data_), size_};
}

double Samples::operator[](std::size_t at) const {
  if (const std::span<const double> all = doubles(); at < all.size()) return all[at];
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

}  // namespace zui
