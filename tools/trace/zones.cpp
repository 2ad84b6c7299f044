#include "zones.hpp"

#include <algorithm>
#include <cmath>

namespace trace {
namespace {

/// Each moment of a track goes to the span that began last, of those that have not ended.
void share_out_time(Trace& trace) {
  struct Stack {
    Index top = none;
    Nanos now = 0;
  };
  std::vector<Stack> stacks(trace.lane_of_track.size());
  std::vector<Index> below(trace.events.size());
  const auto run_until = [&](Stack& stack, Nanos time) {
    for (; stack.top != none; stack.top = below[stack.top]) {
      Event& span = trace.events[stack.top];
      const Nanos until = std::clamp(span.end, stack.now, time);
      span.self += until - stack.now;
      stack.now = until;
      if (span.end > time) break;
    }
    stack.now = time;
  };
  for (Index at = 0; at < trace.events.size(); ++at) {
    const Event& span = trace.events[at];
    if (span.instant) continue;
    Stack& stack = stacks[span.track];
    run_until(stack, span.begin);
    below[at] = stack.top;
    stack.top = at;
  }
  for (Stack& stack : stacks) run_until(stack, trace.length);
}

/// In the order of their names' numbers.
std::vector<Zone> add_up(const Trace& trace, bool async) {
  const auto counts = [&](const Event& event) {
    return !event.instant && trace.lane_of(event).async == async;
  };
  std::vector<Index> zone_of_name(trace.names.size(), none);
  for (const Event& span : trace.events) {
    if (counts(span)) zone_of_name[span.name] = 0;
  }
  std::vector<Zone> zones;
  for (Index name = 0; name < zone_of_name.size(); ++name) {
    if (zone_of_name[name] == none) continue;
    zone_of_name[name] = static_cast<Index>(zones.size());
    zones.push_back({.name = name});
  }
  if (zones.empty()) return zones;
  for (Index at = 0; at < trace.events.size(); ++at) {
    const Event& span = trace.events[at];
    if (!counts(span)) continue;
    Zone& zone = zones[zone_of_name[span.name]];
    const Event& longest = trace.events[zone.longest];
    if (zone.count++ == 0 || span.end - span.begin > longest.end - longest.begin) zone.longest = at;
    zone.total += static_cast<double>(span.end - span.begin);
    zone.self += static_cast<double>(span.self);
  }
  return zones;
}

}  // namespace

void add_up_zones(Trace& trace) {
  share_out_time(trace);
  trace.zones = add_up(trace, false);
  trace.async_zones = add_up(trace, true);
  double last_digit = 1000;  // In nanoseconds.
  for (const bool async : {false, true}) {
    for (const Zone& zone : trace.zones_of(async)) {
      while (std::fmod(zone.total, last_digit) != 0 || std::fmod(zone.self, last_digit) != 0) {
        last_digit /= 10;
        ++trace.decimals;
      }
    }
  }
}

const Zone& zone_of(const Trace& trace, const Event& span) {
  const std::vector<Zone>& zones = trace.zones_of(trace.lane_of(span).async);
  return *std::ranges::lower_bound(zones, span.name, {}, &Zone::name);
}

std::optional<std::size_t> zone_index(const Trace& trace, std::optional<Index> event, bool async) {
  if (!event) return std::nullopt;
  const Event& span = trace.events[*event];
  if (span.instant || trace.lane_of(span).async != async) return std::nullopt;
  return &zone_of(trace, span) - trace.zones_of(async).data();
}

double total_without_recursion(const Trace& trace, const Event& span) {
  const bool async = trace.lane_of(span).async;
  std::vector<Nanos> covered(trace.lane_of_track.size());
  double total = 0;
  for (const Event& other : trace.events) {
    if (other.name != span.name || trace.lane_of(other).async != async) continue;
    Nanos& until = covered[other.track];
    if (other.end <= until) continue;
    total += static_cast<double>(other.end - std::max(until, other.begin));
    until = other.end;
  }
  return total;
}

}  // namespace trace
