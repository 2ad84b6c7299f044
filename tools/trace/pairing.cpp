#include "pairing.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace trace {
namespace {

class Pairing {
 public:
  Pairing(std::vector<Event>& events, Index name_count)
      : events_(events), innermost_(name_count, none), to_begin_(name_count, 0) {}

  void pair_track(std::span<Edge> edges) {
    put_in_order(edges);
    while (!edges.empty()) {
      const auto later =
          std::ranges::find_if(edges, [&](const Edge& edge) { return edge.time != edges[0].time; });
      pair_moment({edges.begin(), later});
      edges = {later, edges.end()};
    }
    for (const Open& span : open_) innermost_[span.name] = none;
    open_.clear();
  }

  std::size_t unmatched = 0;

 private:
  struct Open {
    Index span = none;  ///< None once it has ended, while one that began later has not.
    Index name = 0;
    Index outer_namesake = none;
  };

  void end_span(Index span, const Edge& end) {
    events_[span].end = end.time;
    events_[span].end_record = end.record;
    events_[span].unfinished = false;
  }

  /// Where times are equal, only the file's order tells what came first.
  void put_in_order(std::span<Edge>& edges) {
    ends_may_lead_ = false;
    if (std::ranges::is_sorted(edges, {}, &Edge::time)) return;
    if (std::ranges::is_sorted(edges, std::greater(), &Edge::time)) {
      std::ranges::reverse(edges);
      return;
    }
    ends_may_lead_ = std::ranges::count_if(edges, &Edge::begins) * 2 == std::ssize(edges);
    if (!is_shuffled(edges)) edges = heed_neighbours(edges);
    std::ranges::sort(edges, {}, [](const Edge& edge) {
      return std::tuple(edge.time, edge.begins(), -edge.likely_end, edge.name == none, edge.record);
    });
  }

  /// A program that writes whole buffers, or each pair at once, seldom puts an earlier end right
  /// after a beginning.
  static bool is_shuffled(std::span<const Edge> edges) {
    std::size_t pairs = 0;
    std::size_t backward = 0;
    for (std::size_t at = 1; at < edges.size(); ++at) {
      if (!edges[at - 1].begins() || edges[at].begins()) continue;
      ++pairs;
      if (edges[at].time < edges[at - 1].time) ++backward;
    }
    return backward * 8 > pairs;
  }

  /// Notes each beginning whose end follows it in the file. Returns all edges but those of empty
  /// spans, which sorting would part.
  std::span<Edge> heed_neighbours(std::span<Edge> edges) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < edges.size(); ++at) {
      Edge edge = edges[at];
      const Edge& next = edges[std::min(at + 1, edges.size() - 1)];
      if (edge.begins() && !next.begins() && next.time >= edge.time &&
          (next.name == none || next.name == edge.name)) {
        edge.likely_end = next.time;
      }
      if (edge.likely_end == edge.time) {
        end_span(edge.span, next);
        ++at;
      } else {
        edges[kept++] = edge;
      }
    }
    return edges.first(kept);
  }

  /// The span that `end` belongs to, in `open_`.
  Index span_for(const Edge& end) const {
    if (end.name != none) {
      if (innermost_[end.name] != none) return innermost_[end.name];
      // The format lets a thread's end have any name, but this one's own span may be yet to begin.
      if (end.async || to_begin_[end.name] > 0) return none;
    }
    return open_.empty() ? none : static_cast<Index>(open_.size() - 1);
  }

  bool close(const Edge& end) {
    const Index at = span_for(end);
    if (at == none) return false;
    end_span(open_[at].span, end);
    open_[at].span = none;
    innermost_[open_[at].name] = open_[at].outer_namesake;
    while (!open_.empty() && open_.back().span == none) open_.pop_back();
    return true;
  }

  void pair_moment(std::span<const Edge> edges) {
    for (const Edge& edge : edges) {
      if (edge.begins()) ++to_begin_[edge.name];
    }
    early_.clear();
    for (const Edge& edge : edges) {
      if (edge.begins()) {
        --to_begin_[edge.name];
        open_.push_back({edge.span, edge.name, innermost_[edge.name]});
        innermost_[edge.name] = static_cast<Index>(open_.size() - 1);
      } else if (!close(edge)) {
        early_.push_back(edge);
      }
    }
    // Each of these came before its beginning, or ends a span that began before the recording did.
    for (const Edge& end : early_) {
      const bool has_begun = end.name == none ? ends_may_lead_ : innermost_[end.name] != none;
      if (!has_begun || !close(end)) ++unmatched;
    }
  }

  std::vector<Event>& events_;
  std::vector<Open> open_;
  /// For each name: its latest span in `open_`, and how many are yet to begin at this moment.
  std::vector<Index> innermost_;
  std::vector<Index> to_begin_;
  std::vector<Edge> early_;
  /// The track was out of order, and has an end for each beginning.
  bool ends_may_lead_ = false;
};

}  // namespace

std::size_t pair_edges(std::vector<Edge> edges, std::vector<Event>& events, Index name_count) {
  if (edges.empty()) return 0;
  std::ranges::sort(edges, {},
                    [](const Edge& edge) { return std::uint64_t{edge.track} << 32 | edge.record; });
  Pairing pairing(events, name_count);
  for (auto first = edges.begin(); first != edges.end();) {
    const auto next = std::find_if(first, edges.end(),
                                   [&](const Edge& edge) { return edge.track != first->track; });
    pairing.pair_track({first, next});
    first = next;
  }
  return pairing.unmatched;
}

}  // namespace trace
