#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

#include <zui/base/detail/kept_range.hpp>

namespace zui {
namespace detail {

/// Any number type. Not `char`, so that a name is never taken for data.
template <class T>
concept PlotNumber = std::is_arithmetic_v<T> && !std::same_as<std::remove_cv_t<T>, char>;

template <class Range>
concept IndexedRange = std::ranges::random_access_range<Range> && std::ranges::sized_range<Range>;

template <class Range>
concept NumberRange = IndexedRange<Range> && PlotNumber<std::ranges::range_value_t<Range>>;

}  // namespace detail

/// One column of a plot's data, of any number type. NaN and infinities are missing values. It
/// refers to a named container, as a span does, and owns a temporary or moved one.
///
///     struct Job { double time; float cost; };
///     const std::vector<Job> jobs(100);
///     plot(ui, "Costs", [&](Plot& p) {
///       p.line("Members", {jobs, &Job::time}, {jobs, &Job::cost});
///       p.line("A getter", {500, [](std::size_t at) { return at % 7; }});
///     });
class Samples {
 public:
  Samples() = default;

  /// An array, a vector, a span, a deque or any other range with an index.
  template <detail::NumberRange Range>
  Samples(Range&& values) {  // NOLINT(bugprone-forwarding-reference-overload): constrained above
    using Number = std::ranges::range_value_t<Range>;
    if constexpr (std::ranges::contiguous_range<Range> && sizeof(Number) <= sizeof(double)) {
      const auto kept = detail::keep_range<Number>(std::forward<Range>(values), owner_);
      refer(kept.data(), kept.size(), sizeof(Number));
    } else {
      *this = Samples(std::forward<Range>(values), [](Number value) { return value; });
    }
  }

  /// One member of each struct in an array, a vector or a span.
  template <std::ranges::contiguous_range Range, class Item, detail::PlotNumber Number>
    requires(std::derived_from<std::ranges::range_value_t<Range>, Item> &&
             sizeof(Number) <= sizeof(double))
  Samples(Range&& items, Number Item::* member) {
    using Whole = std::ranges::range_value_t<Range>;
    const auto kept = detail::keep_range<Whole>(std::forward<Range>(items), owner_);
    if (!kept.empty()) refer(&(kept.front().*member), kept.size(), sizeof(Whole));
  }

  /// What `get`, a function or a member, gives for each item of a range.
  template <detail::IndexedRange Range, class Get>
    requires std::is_invocable_r_v<double, const Get&, std::ranges::range_reference_t<Range>>
  Samples(Range&& items, Get get) {
    const auto count = static_cast<std::size_t>(std::ranges::size(items));
    using Offset = std::ranges::range_difference_t<Range>;
    std::shared_ptr<std::remove_reference_t<Range>> kept;
    const auto first = [&] {
      if constexpr (std::ranges::borrowed_range<Range>) {
        return std::ranges::begin(items);
      } else {
        kept = detail::make_cached<std::remove_cv_t<Range>>(std::forward<Range>(items));
        return std::ranges::begin(*kept);
      }
    }();
    *this = Samples(count, [kept, first, get](std::size_t at) {
      return std::invoke(get, first[static_cast<Offset>(at)]);
    });
  }

  /// What `get` returns for each index below `count`. It may be asked for one several times.
  template <class Get>
    requires std::is_invocable_r_v<double, const Get&, std::size_t>
  Samples(std::size_t count, Get get)
      : owner_(detail::make_cached<Get>(std::move(get))), size_(count) {
    get_ = [](const void* getter, std::size_t first, std::span<double> out) {
      for (double& value : out)
        value = static_cast<double>((*static_cast<const Get*>(getter))(first++));
    };
  }

  /// `count` numbers that begin at `first` and lie `stride` bytes apart.
  template <detail::PlotNumber Number>
    requires(sizeof(Number) <= sizeof(double))
  Samples(const Number* first, std::size_t count, std::size_t stride = sizeof(Number)) {
    refer(first, count, stride);
  }

  /// `count` numbers that begin at `start` and lie `step` apart.
  static Samples evenly(std::size_t count, double start = 0, double step = 1);
  /// The samples from index `oldest` to the end and then those before it, as in a ring buffer.
  Samples rotated(std::size_t oldest) const;

  std::size_t size() const { return size_; }
  double operator[](std::size_t at) const;
  /// Returns as many samples from `first` on as `buffer` holds: in place, or converted into it.
  std::span<const double> read(std::size_t first, std::span<double> buffer) const;
  /// All the samples, if they are stored as one array of doubles, or else none.
  std::span<const double> doubles() const;
  /// The distance between samples that are evenly(), or else zero.
  double step() const { return data_ == nullptr && get_ == nullptr && offset_ == 0 ? step_ : 0; }
  /// Whether the samples are stored as floats.
  bool are_floats() const { return is_real_ && bytes_ == sizeof(float); }
  /// Where the first sample is stored, or null if it is computed.
  const void* address() const;

 private:
  template <class Number>
  void refer(const Number* first, std::size_t count, std::size_t stride) {
    data_ = first;
    size_ = first != nullptr ? count : 0;
    stride_ = stride;
    bytes_ = sizeof(Number);
    is_real_ = std::is_floating_point_v<Number>;
    is_signed_ = std::is_signed_v<Number>;
  }
  void convert(std::size_t first, std::span<double> out) const;

  std::shared_ptr<const void> owner_;
  std::size_t size_ = 0;
  std::size_t offset_ = 0;
  const void* data_ = nullptr;
  std::size_t stride_ = 0;
  void (*get_)(const void* getter, std::size_t first, std::span<double> out) = nullptr;
  double start_ = 0;
  double step_ = 0;
  std::uint8_t bytes_ = 0;
  bool is_real_ = false;
  bool is_signed_ = false;
};

/// The samples in a struct: a copy of a container, which may then go. A `std::span` is not copied.
class OwnedSamples : public Samples {
 public:
  OwnedSamples() = default;
  OwnedSamples(Samples values) : Samples(std::move(values)) {}
  template <detail::NumberRange Range>
  OwnedSamples(Range&& values)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : Samples(detail::copy_if_named(std::forward<Range>(values))) {}
};

}  // namespace zui
