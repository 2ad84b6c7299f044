#include "description.hpp"

#include <cmath>

#include <zui/ui/widgets/axis.hpp>

#include "words.hpp"
#include "zones.hpp"

namespace trace {
namespace {

zui::AxisOptions nanoseconds() { return {.scale = zui::AxisScale::Duration, .per_second = 1e9}; }

/// With every digit down to the nanosecond.
std::string time_text(std::convertible_to<double> auto nanos) {
  return std::string(axis_text(nanoseconds(), std::round(static_cast<double>(nanos))).view());
}

Description::Part describe_zone(const Trace& trace, const Event& span) {
  const Zone& zone = zone_of(trace, span);
  const Event& longest = trace.events[zone.longest];
  Description::Part part{
      "All " + grouped(zone.count) + " with this name",
      {{"Mean", std::string(axis_length_text(nanoseconds(), zone.total / zone.count).view())},
       {"Longest", time_text(longest.end - longest.begin)},
       {"Sum", time_text(zone.total)}}};
  const double once = total_without_recursion(trace, span);
  if (once < zone.total) part.facts.push_back({"Without recursion", time_text(once)});
  return part;
}

}  // namespace

Description describe(const Trace& trace, const Event& event) {
  std::vector<Argument> facts;
  if (!event.instant) {
    facts = {{"Duration",
              time_text(event.end - event.begin) + (event.unfinished ? " (never ended)" : "")},
             {"Self time", time_text(event.self)}};
  }
  facts.push_back({"Start", time_text(event.begin)});
  facts.push_back({"Timestamp", timestamp_text(trace, event.begin) + " µs"});
  const std::string category(trace.names[event.category]);
  if (!category.empty()) facts.push_back({"Category", category});
  const Lane& lane = trace.lane_of(event);
  facts.push_back({"Lane", lane.tid.empty() ? lane.name : lane.name + " (" + lane.tid + ')'});
  if (lane.process != none) facts.push_back({"Process", trace.processes[lane.process]});

  Description description{.name = shortened(trace.names[event.name], 2000)};
  std::vector<Argument> arguments = arguments_of(trace, event);
  if (!arguments.empty()) description.parts.push_back({"Arguments", std::move(arguments)});
  description.parts.push_back({event.instant ? "Instant" : "Span", std::move(facts)});
  if (!event.instant && zone_of(trace, event).count > 1)
    description.parts.push_back(describe_zone(trace, event));
  return description;
}

Description describe(const Trace& trace, const std::string& path) {
  std::vector<Argument> facts{{"Length", time_text(trace.length)},
                              {"Contents", counted(trace.event_count, "event") + ", " +
                                               counted(trace.lanes.size(), "lane") + ", " +
                                               counted(trace.counters.size(), "counter")}};
  if (!path.empty()) facts.push_back({"Path", path});
  for (const std::string& text : trace.warnings) facts.push_back({"Damage", text});
  for (const std::string& text : trace.remarks) facts.push_back({"Note", text});
  return {.parts = {{"Trace", std::move(facts)},
                    {"In the timeline",
                     {{"Click", "Shows a span’s arguments here"},
                      {"Drag", "Pans"},
                      {"Ctrl+wheel", "Zooms"},
                      {"Shift+drag", "Measures"}}}}};
}

}  // namespace trace
