#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pairing.hpp"
#include "trace.hpp"

namespace trace {

/// One event as the file has it. A field that it lacks is empty, and numbers are their text.
struct Record {
  std::string phase{};
  std::string name{};
  std::string category{};
  std::string pid{};
  std::string tid{};
  std::string id{};
  bool id_is_global = false;
  std::string id_scope{};
  std::string instant_scope{};
  std::optional<Micros> time{};
  bool has_duration = false;
  std::optional<Micros> duration{};
  /// The JSON text of `args`.
  std::string_view arguments{};
  /// The numbers and strings directly within `args`, at least for counters and metadata. Only the
  /// first `value_count` are this record's.
  std::vector<std::pair<std::string, std::string>> values{};
  std::size_t value_count = 0;
};

/// Makes a Trace of records that come in any order.
class Builder {
 public:
  /// Returns what is wrong with a record that it has to leave out, and otherwise nothing.
  std::string_view add(const Record& record);
  /// Call it once, last.
  Trace finish();

 private:
  enum class LaneKind : char { Global, Process, Thread, Async };
  /// A process or a lane, before they are put in order.
  struct Place {
    std::string id{};
    std::string name{};
    std::string labels{};
    double sort_index = 0;
    LaneKind kind = LaneKind::Thread;
    Index process = none;
    bool used = false;
  };
  struct Track {
    Index lane = 0;
    // What the file's order of complete events says of their writer.
    bool ends_rise = true;
    bool a_begin_falls = false;
    Nanos last_begin = INT64_MIN;
    Nanos last_end = INT64_MIN;
  };
  struct Sample {
    Nanos time = 0;
    double value = 0;
    Index series = 0;
  };

  std::string_view key(std::initializer_list<std::string_view> parts);
  Index process_of(const Record& record);
  Index lane_of(const Record& record, LaneKind kind);
  Index track_of(const Record& record, LaneKind kind);
  std::optional<Nanos> nanos(Micros time, Micros later = {});
  Event& add_event(const Record& record, LaneKind kind, Nanos begin);
  std::string_view add_complete(const Record& record, Nanos begin);
  void add_edge(const Record& record, LaneKind kind, Nanos time, bool begins);
  void add_samples(const Record& record, Nanos time);
  void add_metadata(const Record& record);

  void settle_times();
  void order_events();
  std::vector<Index> order_processes();
  void order_lanes(const std::vector<Index>& process_numbers);
  void order_counters(const std::vector<Index>& process_numbers);

  Trace trace_;
  std::string key_;
  Names process_keys_;
  std::vector<Place> processes_;
  Names lane_keys_;
  std::vector<Place> lanes_;
  Names track_keys_;
  std::vector<Track> tracks_;
  std::vector<Edge> edges_;
  Names counter_keys_;
  Names series_keys_;
  std::vector<Index> counter_of_series_;
  std::vector<Sample> samples_;
  std::map<std::string_view, std::size_t> not_shown_;

  /// Until finish(), times count from the first one in the file.
  std::optional<std::int64_t> first_micros_;
  Nanos earliest_ = INT64_MAX;
  Nanos latest_ = INT64_MIN;
};

/// Reads a decimal number of microseconds, without losing a digit before the point.
std::optional<Micros> parse_micros(std::string_view text);

}  // namespace trace
