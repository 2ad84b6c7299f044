#include "builder.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>

#include <fast_float/fast_float.h>

#include "words.hpp"
#include "zones.hpp"

namespace trace {
namespace {

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  return read.ec == std::errc() && read.ptr == end ? std::optional(number) : std::nullopt;
}

std::string_view kind_not_shown(char phase) {
  const auto among = [&](std::string_view phases) { return phases.find(phase) != phases.npos; };
  if (among("stf")) return "flow event";
  if (among("P")) return "stack sample";
  if (among("NOD")) return "object event";
  if (among("vV")) return "memory dump";
  if (among("c")) return "clock sync event";
  if (among("()")) return "context event";
  return among("XBEiIRCbenSFTp") ? "" : "unknown event";
}

/// The indices up to `count`, in the order of their keys.
template <class Key>
std::vector<Index> sorted_by(std::size_t count, Key key) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  return order;
}

/// Puts "9" before "10", and numbers before words.
std::tuple<bool, std::size_t, std::string_view> id_order(std::string_view id) {
  const bool is_word = id.find_first_not_of("0123456789") != id.npos;
  return {is_word, is_word ? 0 : id.size(), id};
}

/// "Main (12)", or what there is of it.
std::string title(std::string_view noun, const std::string& name, const std::string& id) {
  if (id.empty()) return name.empty() ? std::string(noun) : name;
  if (!name.empty()) return name + " (" + id + ')';
  return number_in(id) ? std::string(noun) + ' ' + id : id;
}

}  // namespace

std::optional<Micros> parse_micros(std::string_view text) {
  Micros time;
  const char* const end = text.data() + text.size();
  const auto whole = std::from_chars(text.data(), text.data() + text.size(), time.whole);
  constexpr std::int64_t limit = 9'000'000'000'000'000'000;
  if (time.whole <= -limit || time.whole >= limit) return std::nullopt;
  if (whole.ec == std::errc() && whole.ptr == end) return time;
  if (whole.ec == std::errc() && *whole.ptr == '.') {
    const auto part = fast_float::from_chars(whole.ptr, end, time.part, fast_float::fixed);
    if (text.front() == '-') time.part = -time.part;
    if (part.ec == std::errc() && part.ptr == end) return time;
  }
  // With an exponent, it was a double to its writer too.
  const std::optional<double> number = number_in(text);
  if (!number || !(std::abs(*number) < static_cast<double>(limit))) return std::nullopt;
  return Micros{static_cast<std::int64_t>(*number), *number - std::trunc(*number)};
}

std::string_view Builder::key(std::initializer_list<std::string_view> parts) {
  key_.clear();
  for (const std::string_view part : parts) key_.append(part).push_back('\xFF');  // Never in UTF-8.
  return key_;
}

Index Builder::process_of(const Record& record) {
  const Index process = process_keys_.add(record.pid);
  if (process == processes_.size()) processes_.push_back({.id = record.pid});
  return process;
}

Index Builder::lane_of(const Record& record, LaneKind kind) {
  const char tag = static_cast<char>(kind);
  const bool global = kind == LaneKind::Global;
  std::string_view id;
  if (kind == LaneKind::Thread) id = record.tid;
  if (kind == LaneKind::Async) id = record.category;
  const Index lane = lane_keys_.add(key({{&tag, 1}, global ? std::string_view() : record.pid, id}));
  if (lane == lanes_.size()) {
    lanes_.push_back(
        {.id = std::string(id), .kind = kind, .process = global ? none : process_of(record)});
  }
  return lane;
}

Index Builder::track_of(const Record& record, LaneKind kind) {
  const char tag = static_cast<char>(kind);
  const bool async = kind == LaneKind::Async;
  const std::string_view pid = async && record.id_is_global ? std::string_view("\xFE") : record.pid;
  const Index track =
      track_keys_.add(async ? key({{&tag, 1}, pid, record.category, record.id_scope, record.id})
                            : key({{&tag, 1}, pid, record.tid}));
  if (track == tracks_.size()) tracks_.push_back({.lane = lane_of(record, kind)});
  return track;
}

/// The sum is rounded once, so that a span that ends with its parent still does.
std::optional<Nanos> Builder::nanos(Micros time, Micros later) {
  constexpr double century = 100 * 365.25 * 86400e6;
  if (!first_micros_) first_micros_ = time.whole;
  const double since = static_cast<double>(time.whole) - static_cast<double>(*first_micros_);
  if (std::abs(since) > century || since + static_cast<double>(later.whole) > century) {
    return std::nullopt;
  }
  const Nanos result = (time.whole - *first_micros_ + later.whole) * 1000 +
                       std::llround((time.part + later.part) * 1000);
  earliest_ = std::min(earliest_, result);
  latest_ = std::max(latest_, result);
  return result;
}

Event& Builder::add_event(const Record& record, LaneKind kind, Nanos begin) {
  const Index number = trace_.arguments.add(record.arguments);
  return trace_.events.emplace_back(Event{
      .begin = begin,
      .end = begin,
      .name = trace_.names.add(record.name.empty() ? std::string_view("(unnamed)") : record.name),
      .category = trace_.names.add(record.category),
      .track = track_of(record, kind),
      .record = number,
      .end_record = number});
}

std::string_view Builder::add_complete(const Record& record, Nanos begin) {
  // Chromium writes either of these for what is still running.
  if (!record.has_duration || (record.duration && record.duration->whole == -1)) {
    add_event(record, LaneKind::Thread, begin).unfinished = true;
    return {};
  }
  if (!record.duration) return "its \"dur\" is not a number";
  if (record.duration->whole < 0 || record.duration->part < -0.0005)
    return "its \"dur\" is negative";
  const std::optional<Nanos> end = nanos(*record.time, *record.duration);
  if (!end) return "it ends over 100 years after the first event";
  Event& event = add_event(record, LaneKind::Thread, begin);
  event.end = std::max(begin, *end);
  Track& track = tracks_[event.track];
  if (event.begin < std::exchange(track.last_begin, event.begin)) track.a_begin_falls = true;
  if (event.end < std::exchange(track.last_end, event.end)) track.ends_rise = false;
  return {};
}

void Builder::add_edge(const Record& record, LaneKind kind, Nanos time, bool begins) {
  Edge edge{.time = time, .async = kind == LaneKind::Async};
  if (begins) {
    edge.span = static_cast<Index>(trace_.events.size());
    Event& span = add_event(record, kind, time);
    span.unfinished = true;
    edge.track = span.track;
    edge.name = span.name;
    edge.record = span.record;
  } else {
    edge.track = track_of(record, kind);
    if (!record.name.empty()) edge.name = trace_.names.add(record.name);
    edge.record = trace_.arguments.add(record.arguments);
  }
  edges_.push_back(edge);
}

void Builder::add_samples(const Record& record, Nanos time) {
  Index counter = none;
  for (const auto& [name, text] : std::span(record.values).first(record.value_count)) {
    const std::optional<double> value = number_in(text);
    if (!value) continue;
    if (counter == none) counter = counter_keys_.add(key({record.pid, record.name, record.id}));
    if (counter == trace_.counters.size()) {
      const std::string id = record.id.empty() ? "" : " [" + record.id + ']';
      trace_.counters.push_back(
          {.name = trace_.names.add((record.name.empty() ? "(unnamed)" : record.name) + id),
           .process = process_of(record)});
    }
    const Index series = series_keys_.add(key({std::to_string(counter), name}));
    if (series == trace_.series.size()) {
      trace_.series.push_back({.name = trace_.names.add(name)});
      counter_of_series_.push_back(counter);
    }
    ++trace_.series[series].count;
    samples_.push_back({time, *value, series});
  }
  if (counter == none) ++not_shown_["non-numeric counter event"];
}

void Builder::add_metadata(const Record& record) {
  const bool of_thread = record.name.starts_with("thread_");
  if (!of_thread && !record.name.starts_with("process_")) return;
  Place& place =
      of_thread ? lanes_[lane_of(record, LaneKind::Thread)] : processes_[process_of(record)];
  for (const auto& [name, text] : std::span(record.values).first(record.value_count)) {
    if (!record.name.ends_with('_' + name)) continue;
    if (name == "name") place.name = text;
    if (name == "labels") place.labels = text;
    if (const auto index = number_in(text); name == "sort_index" && index && !std::isnan(*index)) {
      place.sort_index = *index;
    }
  }
}

std::string_view Builder::add(const Record& record) {
  if (record.phase.empty()) return "it has no \"ph\"";
  const char phase = record.phase.size() == 1 ? record.phase.front() : '?';
  if (phase == 'M') {
    add_metadata(record);
    return {};
  }
  if (const std::string_view kind = kind_not_shown(phase); !kind.empty()) {
    ++not_shown_[kind];
    return {};
  }
  if (!record.time) return "its \"ts\" is missing or not a number";
  const std::optional<Nanos> time = nanos(*record.time);
  if (!time) return "it is over 100 years from the first event";

  if (phase == 'X') return add_complete(record, *time);
  if (phase == 'C') {
    add_samples(record, *time);
  } else if (phase == 'B' || phase == 'E') {
    add_edge(record, LaneKind::Thread, *time, phase == 'B');
  } else if (phase == 'b' || phase == 'e' || phase == 'S' || phase == 'F') {
    add_edge(record, LaneKind::Async, *time, phase == 'b' || phase == 'S');
  } else {
    LaneKind kind = LaneKind::Thread;
    if (record.instant_scope == "g") kind = LaneKind::Global;
    if (record.instant_scope == "p") kind = LaneKind::Process;
    if (phase == 'n' || phase == 'T' || phase == 'p') kind = LaneKind::Async;
    add_event(record, kind, *time).instant = true;
  }
  return {};
}

void Builder::settle_times() {
  if (earliest_ > latest_) return;
  trace_.length = latest_ - earliest_;
  trace_.origin_nanos = (earliest_ % 1000 + 1000) % 1000;
  trace_.origin_micros = *first_micros_ + (earliest_ - trace_.origin_nanos) / 1000;
  std::size_t unfinished = 0;
  for (Event& event : trace_.events) {
    event.begin -= earliest_;
    event.end = event.unfinished ? trace_.length : event.end - earliest_;
    unfinished += event.unfinished ? 1 : 0;
  }
  if (unfinished > 0) {
    trace_.remarks.push_back("Never ended, and drawn to the trace's end: " +
                             counted(unfinished, "span"));
  }
}

void Builder::order_events() {
  std::ranges::sort(trace_.events, [&](const Event& a, const Event& b) {
    if (a.begin != b.begin) return a.begin < b.begin;
    if (a.end != b.end) return a.end > b.end;
    if (a.track != b.track) return a.track < b.track;
    // Some programs write each span as it ends, so the outer of two equal ones comes later.
    const Track& track = tracks_[a.track];
    return track.ends_rise && track.a_begin_falls ? a.end_record > b.end_record
                                                  : a.record < b.record;
  });
}

std::vector<Index> Builder::order_processes() {
  for (const Event& event : trace_.events) lanes_[tracks_[event.track].lane].used = true;
  for (const Place& lane : lanes_) {
    if (lane.used && lane.process != none) processes_[lane.process].used = true;
  }
  for (const Counter& counter : trace_.counters) processes_[counter.process].used = true;

  std::vector<Index> numbers(processes_.size(), none);
  for (const Index at : sorted_by(processes_.size(), [&](Index at) {
         return std::pair(processes_[at].sort_index, id_order(processes_[at].id));
       })) {
    const Place& process = processes_[at];
    if (!process.used) continue;
    numbers[at] = static_cast<Index>(trace_.processes.size());
    trace_.processes.push_back(title("Process", process.name, process.id));
    if (!process.labels.empty()) trace_.processes.back() += ": " + process.labels;
  }
  return numbers;
}

void Builder::order_lanes(const std::vector<Index>& process_numbers) {
  for (Place& lane : lanes_)
    lane.process = lane.process == none ? none : process_numbers[lane.process];
  std::vector<Index> numbers(lanes_.size(), none);
  for (const Index at : sorted_by(lanes_.size(), [&](Index at) {
         const Place& lane = lanes_[at];
         return std::tuple(lane.process != none, lane.process, lane.kind, lane.sort_index,
                           id_order(lane.id));
       })) {
    const Place& lane = lanes_[at];
    if (!lane.used) continue;
    std::string name = lane.kind == LaneKind::Global ? "Global events" : "Process events";
    if (lane.kind == LaneKind::Thread) name = title("Thread", "", lane.id);
    if (!lane.name.empty()) name = lane.name;
    if (lane.kind == LaneKind::Async) name = lane.id.empty() ? "Async" : "Async: " + lane.id;
    numbers[at] = static_cast<Index>(trace_.lanes.size());
    trace_.lanes.push_back({std::move(name), lane.name.empty() ? "" : lane.id, lane.process,
                            lane.kind == LaneKind::Async});
  }
  for (const Track& track : tracks_) trace_.lane_of_track.push_back(numbers[track.lane]);
}

void Builder::order_counters(const std::vector<Index>& process_numbers) {
  std::ranges::stable_sort(samples_, {}, &Sample::time);
  std::size_t room = 0;
  for (Series& series : trace_.series) {
    series.first = room;
    room += std::exchange(series.count, 0);
  }
  trace_.sample_times.resize(room);
  trace_.sample_values.resize(room);
  for (const Sample& sample : samples_) {
    Series& series = trace_.series[sample.series];
    trace_.sample_times[series.first + series.count] = seconds(sample.time - earliest_);
    trace_.sample_values[series.first + series.count++] = sample.value;
  }

  std::vector<Counter> counters = std::exchange(trace_.counters, {});
  const std::vector<Series> series = std::exchange(trace_.series, {});
  for (Counter& counter : counters) counter.process = process_numbers[counter.process];
  const auto place = [&](Index at) {
    const Counter& counter = counters[counter_of_series_[at]];
    return std::tuple(counter.process, trace_.names[counter.name], counter_of_series_[at]);
  };
  Index last = none;
  for (const Index at : sorted_by(series.size(), place)) {
    if (std::exchange(last, counter_of_series_[at]) != counter_of_series_[at] ||
        trace_.counters.back().series_count == Counter::max_series) {
      trace_.counters.emplace_back(counters[last]).first_series =
          static_cast<Index>(trace_.series.size());
    }
    ++trace_.counters.back().series_count;
    trace_.series.push_back(series[at]);
  }
}

Trace Builder::finish() {
  const std::size_t unmatched = pair_edges(std::move(edges_), trace_.events, trace_.names.size());
  settle_times();
  if (unmatched > 0)
    trace_.remarks.push_back("Not shown: " + counted(unmatched, "end") + " with no beginning");
  for (const auto& [kind, count] : not_shown_)
    trace_.remarks.push_back("Not shown: " + counted(count, kind));
  order_events();
  const std::vector<Index> process_numbers = order_processes();
  order_lanes(process_numbers);
  order_counters(process_numbers);
  add_up_zones(trace_);
  return std::move(trace_);
}

}  // namespace trace
