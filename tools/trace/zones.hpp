#pragma once

#include <optional>

#include "trace.hpp"

namespace trace {

/// Works out each span's self time, and then the zones. The events must be in order.
void add_up_zones(Trace& trace);

/// The zone of a span.
const Zone& zone_of(const Trace& trace, const Event& span);

/// The place of an event's zone in Trace::zones_of(async), if it has one there.
std::optional<std::size_t> zone_index(const Trace& trace, std::optional<Index> event, bool async);

/// The total of a span's zone in nanoseconds, where time within several of its spans on one track
/// counts once. It looks at every event.
double total_without_recursion(const Trace& trace, const Event& span);

}  // namespace trace
