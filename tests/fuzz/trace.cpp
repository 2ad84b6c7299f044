#include <algorithm>

#include "fuzz.hpp"
#include "trace/arguments.hpp"
#include "trace/reader.hpp"
#include "trace/zones.hpp"

void zui::test::fuzz(std::string_view input) {
  using namespace trace;
  const Result<Trace> read = Reader::of_text(std::string(input)).finish();
  if (!read) return require(!read.error().message.empty(), "a refusal has a cause");

  require(std::ranges::is_sorted(read->events, {}, &Event::begin), "the events are in order");
  // What each track's spans cover, less their self times.
  std::vector<Nanos> balance(read->lane_of_track.size());
  std::vector<Nanos> covered_until(balance.size());
  for (const Event& event : read->events) {
    require(0 <= event.begin && event.begin <= event.end && event.end <= read->length,
            "an event lies within the trace");
    require(!read->lane_of(event).name.empty(), "a lane has a name");
    require(!timestamp_text(*read, event.begin).empty(), "an event has a timestamp");
    require(arguments_of(*read, event).size() <= 501, "the arguments are limited");
    if (event.instant) continue;
    require(0 <= event.self && event.self <= event.end - event.begin,
            "self time is part of a span");
    require(zone_of(*read, event).name == event.name, "a span has a zone");
    Nanos& until = covered_until[event.track];
    balance[event.track] += std::max(until, event.end) - std::max(until, event.begin) - event.self;
    until = std::max(until, event.end);
  }
  require(std::ranges::count(balance, 0) == std::ssize(balance),
          "self times add up to a track's busy time");
  for (const Series& series : read->series) {
    const double* const times = &read->sample_times.at(series.first);
    require(series.count > 0 && std::is_sorted(times, times + series.count),
            "samples are in order");
  }
}
