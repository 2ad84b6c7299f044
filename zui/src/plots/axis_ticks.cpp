#include <algorithm>
#include <cmath>

#include "plots/axis_math.hpp"

namespace zui {
namespace detail {
namespace {

constexpr double day = 86400;
constexpr auto clock_steps = std::to_array<std::int64_t>(
    {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200});
constexpr std::array month_names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

double size_of(const AxisRange& range) { return std::max(-range.low, range.high); }

/// A step that a clock or a count of days divides into.
Decimal time_step(double least) {
  if (least <= 0.5) return round_step(least);
  const auto step = std::ranges::find_if(clock_steps, [&](std::int64_t seconds) {
    return static_cast<double>(seconds) >= least * (1 - quotient_slack);
  });
  if (step != clock_steps.end()) return {*step, 0};
  return {static_cast<std::int64_t>(round_step(std::max(1.0, least / day)).times(day)), 0};
}

class TickList {
 public:
  TickList(const AxisOptions& options, const AxisMap& map, double spacing, AxisTicks& ticks)
      : options_(options), map_(map), range_(map.range), spacing_(spacing), ticks_(ticks) {}

  void linear() {
    const Decimal step = round_step(std::max(least_step(), options_.min_step));
    const double size = size_of(range_);
    const double steps = size / step.times(1);
    // Beyond six digits, the ticks count from a round number in the view, or else below it.
    std::int64_t origin = 0;
    if (steps >= 1e6) {
      const std::int64_t block = whole_power(magnitude(range_.size()) + 1 - step.exponent);
      origin = floor_divide(first_multiple(step, 1), block) * block;
      if (in_view(Decimal{origin + block, step.exponent}.times(1))) origin += block;
      ticks_.origin = decimal_text(without_zeros({origin, step.exponent}));
    }
    const bool compact = size >= 1e4 && step.exponent >= 3 && steps <= 1e4;
    each_multiple(step, 1, 0, [&](Decimal at) {
      if (origin == 0) return compact ? compact_text(at) : decimal_text(at);
      return AxisText(at.digits < origin ? "" : "+")
          .append(decimal_text({at.digits - origin, at.exponent}).view());
    });
  }

  void log() {
    const double decades = std::log10(range_.high) - std::log10(range_.low);
    const double pixels = map_.length() / decades;
    // The ticks of a linear scale are closest at the high end.
    if (decades < 1) {
      spacing_ *= std::sqrt(range_.high / range_.low);
      return linear();
    }
    const double least = std::ceil(spacing_ / pixels);
    const auto every = static_cast<int>(least <= 3 ? least : round_step(least).times(1));
    const bool minor = pixels >= 40 && decades <= 9;
    for (int power = magnitude(range_.low); power <= magnitude(range_.high); ++power) {
      for (std::int64_t digit = 1; digit < 10 && power % every == 0; ++digit) {
        const bool named = digit == 1 || ((digit == 2 || digit == 5) && pixels * 0.3 >= spacing_);
        const Decimal at{digit, power};
        if (named || minor) add(at.times(1), named ? compact_text(at) : AxisText());
      }
    }
  }

  void duration() {
    const double per_second = per_second_of(options_);
    const Decimal step = time_step(least_step() / per_second);
    const double size = size_of(range_) / per_second;
    std::int64_t origin = 0;
    if (size / step.times(1) >= 1e4) {
      const std::int64_t block = unit_above(range_.size() / per_second, step.exponent);
      origin = floor_divide(first_multiple(step, per_second), block) * block;
    }
    if (origin != 0) ticks_.origin = duration_text({origin, step.exponent}, size);
    const double reach = range_.high / per_second - Decimal{origin, step.exponent}.times(1);
    const double unit = std::max(std::min(reach, step.times(900)), step.times(1));
    each_multiple(step, per_second, 0, [&](Decimal at) {
      if (origin == 0) return duration_text(at, size);
      return AxisText("+").append(duration_text({at.digits - origin, at.exponent}, unit).view());
    });
  }

  void date() {
    const double per_second = per_second_of(options_);
    const double least = least_step() / per_second;
    const std::int64_t offset = std::int64_t{60} * options_.utc_offset;
    const Date first =
        date_of({static_cast<std::int64_t>(std::floor(range_.low / per_second)) + offset, 0});
    if (least > day / 2) return calendar(first, least / day, offset);
    const Decimal step = time_step(std::max(least, 1e-9));
    ticks_.origin = day_text(first);
    if (step.exponent < 0) ticks_.origin.append(" ").append(minute_text(first).view());
    each_multiple(step, per_second, offset * whole_power(-step.exponent), [&](Decimal at) {
      const Date date = date_of(at);
      if (step.exponent < 0) return second_text(date);
      if (step.digits < 60) return minute_text(date).append(second_text(date).view());
      return date.second_of_day == 0 ? month_and_day(date.month, date.day) : minute_text(date);
    });
  }

 private:
  static Decimal without_zeros(Decimal number) {
    for (; number.exponent < 0 && number.digits % 10 == 0; ++number.exponent) number.digits /= 10;
    return number;
  }

  static AxisText month_and_day(int month, int day_of_month) {
    return AxisText(month_names[static_cast<std::size_t>(month - 1)])
        .append(" ")
        .append(decimal_text({day_of_month, 0}).view());
  }

  /// The first of µs, ms, s, min, h and d that holds `seconds`, in tens to the `exponent`.
  static std::int64_t unit_above(double seconds, int exponent) {
    if (seconds <= 1) return whole_power(-(-magnitude(seconds) - 1) / 3 * 3 - exponent);
    const double days = round_step(std::max(1.0, seconds / day)).times(day);
    return static_cast<std::int64_t>(seconds <= 60     ? 60
                                     : seconds <= 3600 ? 3600
                                                       : days) *
           whole_power(-exponent);
  }

  double least_step() const {
    if (map_.step > 0) return map_.step;
    return std::max(range_.size() * spacing_ / map_.length(), 4 * precision_of(range_));
  }

  /// The digits of the last multiple of `step` that is not above the view's low end.
  std::int64_t first_multiple(Decimal step, double factor) const {
    return static_cast<std::int64_t>(std::floor(range_.low / step.times(factor) + quotient_slack)) *
           step.digits;
  }

  /// Adds a tick wherever the value plus `shift` is a multiple of `step`.
  template <class Text>
  void each_multiple(Decimal step, double factor, std::int64_t shift, const Text& text) {
    std::int64_t digits =
        (floor_divide(first_multiple(step, factor) + shift, step.digits) - 1) * step.digits;
    for (std::size_t turn = 0; turn < ticks_.items.size(); ++turn, digits += step.digits) {
      const double value = Decimal{digits - shift, step.exponent}.times(factor);
      if (in_view(value)) add(value, text(Decimal{digits, step.exponent}));
    }
  }

  /// Ticks on days of the month, on months or on years, at least `days` apart.
  void calendar(const Date& first, double days, std::int64_t offset) {
    const int day_step = days <= 1 ? 1 : days <= 2 ? 2 : days <= 7 ? 7 : days <= 14 ? 14 : 31;
    int months = days <= 28 ? 1 : days <= 59 ? 2 : days <= 89 ? 3 : 6;
    if (days > 181) months = static_cast<int>(round_step(std::max(1.0, days / 365)).times(12));
    if (months < 12) ticks_.origin = decimal_text({first.year, 0});
    const double per_second = per_second_of(options_);
    for (std::int64_t at = floor_divide(first.year * 12 + first.month - 1, months) * months;;
         at += months) {
      const auto year = static_cast<int>(floor_divide(at, 12));
      const auto month = static_cast<int>(at - std::int64_t{12} * year) + 1;
      const std::int64_t begin = seconds_of(year, month, 1) - offset;
      const std::int64_t end = seconds_of(year + month / 12, month % 12 + 1, 1) - offset;
      if (year > 20000 || static_cast<double>(begin) * per_second > range_.high) return;
      for (int date = 1;; date += day_step) {
        const double seconds = static_cast<double>(begin) + (date - 1) * day;
        if (date > 1 && seconds + day_step * day > static_cast<double>(end)) break;
        const AxisText text = month == 1 && date == 1 ? decimal_text({year, 0})
                              : day_step < 31
                                  ? month_and_day(month, date)
                                  : AxisText(month_names[static_cast<std::size_t>(month - 1)]);
        add(seconds * per_second, text);
      }
    }
  }

  bool in_view(double value) const {
    const double slack = map_.log ? value * 1e-12 : range_.size() * 1e-9;
    return value >= range_.low - slack && value <= range_.high + slack;
  }

  void add(double value, const AxisText& text) {
    if (!in_view(value) || ticks_.count == ticks_.items.size()) return;
    const bool own = options_.text && !text.empty();
    ticks_.items[ticks_.count++] = {value, own ? AxisText((*options_.text)(value)) : text};
  }

  const AxisOptions& options_;
  const AxisMap& map_;
  AxisRange range_;
  double spacing_;
  AxisTicks& ticks_;
};

}  // namespace

double Decimal::times(double factor) const {
  // Powers of ten up to 1e22 are exact, so a value is rounded only once.
  const double power = std::pow(10.0, std::abs(exponent));
  const auto whole = static_cast<double>(digits);
  if (exponent >= 0) return whole * (power * factor);
  return factor >= power ? whole * (factor / power) : whole / (power / factor);
}

int magnitude(double value) {
  return value > 0 ? static_cast<int>(std::floor(std::log10(std::min(value, 1e308)) + 1e-9)) : 0;
}

std::int64_t whole_power(int exponent) {
  std::int64_t power = 1;
  for (int at = 0; at < std::min(exponent, 18); ++at) power *= 10;
  return power;
}

double precision_of(const AxisRange& range) {
  const double size = size_of(range);
  return std::max(std::nextafter(size, 2 * axis_reach) - size, 1 / axis_reach);
}

Decimal round_step(double least) {
  const int exponent = magnitude(least);
  for (const std::int64_t digit : {1, 2, 5}) {
    const Decimal step{digit, exponent};
    if (step.times(1) >= least * (1 - quotient_slack)) return step;
  }
  return {1, exponent + 1};
}

double per_second_of(const AxisOptions& options) {
  return options.per_second >= 1e-12 && options.per_second <= 1e18 ? options.per_second : 1;
}

AxisScale text_scale(const AxisOptions& options, double size) {
  const double seconds = size / per_second_of(options);
  // A calendar ends with the year 9999.
  const bool beyond = (options.scale == AxisScale::Date && seconds > 2.534e11) ||
                      (options.scale == AxisScale::Duration && seconds > 1e15);
  return beyond ? AxisScale::Linear : options.scale;
}

double tick_step(const AxisOptions& options, const AxisRange& range, double least) {
  least = std::max(least, 4 * precision_of(range));
  const AxisScale scale = text_scale(options, size_of(range));
  if (scale == AxisScale::Linear || scale == AxisScale::Log) {
    return round_step(std::max(least, options.min_step)).times(1);
  }
  return time_step(least / per_second_of(options)).times(per_second_of(options));
}

AxisTicks spaced_ticks(const AxisOptions& options, const AxisMap& map, double spacing) {
  AxisTicks ticks;
  const AxisRange& range = map.range;
  if (!(map.length() >= 1 && range.size() > 0 && size_of(range) <= axis_reach)) return ticks;
  const double least = map.length() / static_cast<double>(ticks.items.size() - 4);
  TickList list(options, map, std::clamp(spacing, least, map.length()), ticks);
  switch (text_scale(options, size_of(range))) {
    case AxisScale::Linear: list.linear(); break;
    case AxisScale::Log: range.low > 0 ? list.log() : list.linear(); break;
    case AxisScale::Duration: list.duration(); break;
    case AxisScale::Date: list.date(); break;
  }
  if (options.text) ticks.origin = {};
  return ticks;
}

}  // namespace detail

AxisTicks axis_ticks(Ui& ui, const AxisOptions& options, const AxisMap& map) {
  const TextStyle style = tick_style(ui.theme());
  const auto width_of = [&](const AxisText& text) {
    return text.empty() ? 0 : std::ceil(measure_text(ui, text.view(), style).x);
  };
  // The text depends on the step, so the room that it needs is judged from a first try.
  const float short_axis = std::max(static_cast<float>(map.length()) / 6, 2.75F * style.size);
  float spacing = map.vertical ? 2.75F * style.size : std::min(6 * style.size, short_axis);
  for (int attempt = 0;; ++attempt) {
    AxisTicks ticks = detail::spaced_ticks(options, map, spacing);
    ticks.origin_width = width_of(ticks.origin);
    for (AxisTick& tick : std::span(ticks.items).first(ticks.count)) {
      tick.width = width_of(tick.text);
      ticks.widest = std::max(ticks.widest, tick.width);
    }
    const float needed = ticks.widest + 1.5F * style.size;
    if (map.vertical || needed <= spacing || attempt == 2) return ticks;
    spacing = needed;
  }
}

}  // namespace zui
