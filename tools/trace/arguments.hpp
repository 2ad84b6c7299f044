#pragma once

#include <string>
#include <vector>

#include "trace.hpp"

namespace trace {

/// One value within an event's `args`.
struct Argument {
  std::string name{};   ///< Its path, such as "data.frames[0].url".
  std::string value{};  ///< A string without its quotes and escapes, or a number as it was written.

  friend bool operator==(const Argument&, const Argument&) = default;
};

/// In the file's order. Those of a span's end are added to those of its beginning, and replace
/// namesakes. A last one says so if there are over 500, and very long texts end in an ellipsis.
std::vector<Argument> arguments_of(const Trace& trace, const Event& event);

/// Whether `text` is in one of those values, taking A to Z in either case.
bool arguments_mention(const Trace& trace, const Event& event, std::string_view text);

/// A time as the file's `ts` has it, to the nanosecond.
std::string timestamp_text(const Trace& trace, Nanos time);

}  // namespace trace
