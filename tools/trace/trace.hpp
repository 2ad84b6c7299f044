#pragma once

// A trace in memory. docs/trace-viewer.md says how a file's events become these.

#include <cstdint>
#include <string>
#include <vector>

#include "names.hpp"

namespace trace {

/// A duration, or a time since the trace's start.
using Nanos = std::int64_t;

inline double seconds(Nanos time) { return static_cast<double>(time) / 1e9; }

/// A time as the file has it, which may have more digits than a double holds.
struct Micros {
  std::int64_t whole = 0;
  double part = 0;  ///< Between -1 and 1, with the sign of the number.
};

/// A span or an instant.
struct Event {
  Nanos begin = 0;
  Nanos end = 0;
  Nanos self = 0;  ///< For how long it is the innermost span of its track.
  Index name = 0;
  Index category = 0;  ///< In Trace::names too.
  /// Spans nest within a track, which is a thread or one id of async events.
  Index track = 0;
  /// The places of the file's events that began and ended it, which index Trace::arguments.
  Index record = 0;
  Index end_record = 0;
  bool instant = false;
  bool unfinished = false;  ///< It never ended, so it lasts until the trace does.
};

/// A thread, a category of async events, or the instants of a process or of the whole trace.
struct Lane {
  std::string name{};
  std::string tid{};     ///< Of a thread whose name does not say it.
  Index process = none;  ///< In Trace::processes.
  bool async = false;
};

/// The spans that have one name.
struct Zone {
  Index name = 0;
  Index count = 0;
  Index longest = 0;  ///< In Trace::events.
  // Nanoseconds, in doubles since the sum of many threads could overflow.
  double total = 0;
  double self = 0;
};

/// One argument of a counter, as a range of Trace::sample_times and Trace::sample_values.
struct Series {
  Index name = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// One plot. A counter with many series becomes several.
struct Counter {
  static constexpr Index max_series = 8;
  Index name = 0;
  Index process = 0;
  Index first_series = 0;
  Index series_count = 0;
};

struct Trace {
  Names names;
  /// The JSON text of each record's `args`, or nothing.
  Texts arguments;
  /// By their beginnings, and a span before those within it.
  std::vector<Event> events;
  std::vector<Index> lane_of_track;
  /// These three are in the order in which they are shown.
  std::vector<Lane> lanes;
  std::vector<std::string> processes;
  std::vector<Counter> counters;

  std::vector<Zone> zones;
  std::vector<Zone> async_zones;
  /// How many decimals the zones' times need to be exact in milliseconds: from 3 to 6.
  int decimals = 3;

  std::vector<Series> series;
  std::vector<double> sample_times;  ///< In seconds.
  std::vector<double> sample_values;

  /// The file's `ts` at time zero is `origin_micros` and `origin_nanos` more, which is under 1000.
  std::int64_t origin_micros = 0;
  Nanos origin_nanos = 0;
  Nanos length = 0;
  /// How many events the file has, of every kind.
  std::size_t event_count = 0;
  /// Where the file is damaged in a way that leaves the rest of use, each with its place.
  std::vector<std::string> warnings;
  /// What else a reader should know, such as the kinds of event that are not shown.
  std::vector<std::string> remarks;

  const std::vector<Zone>& zones_of(bool async) const { return async ? async_zones : zones; }
  const Lane& lane_of(const Event& event) const { return lanes[lane_of_track[event.track]]; }
};

}  // namespace trace
