#pragma once

#include <vector>

#include "trace.hpp"

namespace trace {

/// The beginning or the end of a span, where the file has them as two events.
struct Edge {
  Nanos time = 0;
  /// For pair_edges(): when a beginning ends, if the file's order is to be trusted.
  Nanos likely_end = INT64_MAX;
  Index track = 0;
  Index name = none;  ///< An end may have none.
  Index record = 0;
  Index span = none;  ///< A beginning's event. An end has none.
  bool async = false;

  bool begins() const { return span != none; }
};

/// Ends each span whose beginning has an end. Returns the number of ends that have no beginning.
std::size_t pair_edges(std::vector<Edge> edges, std::vector<Event>& events, Index name_count);

}  // namespace trace
