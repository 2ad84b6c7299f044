// Finding a row that a virtual list has not built, as a user would: by turning the wheel.

#include <algorithm>

#include <zui/testing/driver.hpp>
#include <zui/ui/widgets/containers.hpp>

namespace zui::testing {
namespace {

/// Each row's ID and top edge, which tell whether a list has moved and how far.
using RowPlaces = std::vector<std::pair<Id, float>>;

/// Under a whole view, so that every row is seen on the way.
constexpr float page_fraction = 0.8F;

class ListSearch {
 public:
  ListSearch(Driver& driver, const Query& wanted, const SemanticNode& list)
      : driver_(driver), wanted_(wanted), list_(list), page_(list.rect.height * page_fraction) {}

  /// Turns pages down (+1) or up (-1). Unless that finds a match, it puts the list back.
  Result<bool> run(float direction, std::size_t max_pages) {
    const RowPlaces start = places(driver_.tree());
    RowPlaces last = start;
    std::size_t pages = 0;
    for (; pages < max_pages; ++pages) {
      if (const Result<> moved = scroll(direction * page_); !moved) return fail(moved.error());
      const SemanticNode root = driver_.tree();
      if (!wanted_.find_all(root).empty()) return true;
      RowPlaces now = places(root);
      if (now == last) break;
      last = std::move(now);
    }
    for (; pages > 0; --pages) {
      if (const Result<> moved = scroll(-direction * page_); !moved) return fail(moved.error());
    }
    return scroll(drift_from(start)).map([] { return false; });
  }

 private:
  // At its end, the list would pass the wheel on to the page around it.
  bool has_room(float pixels) const {
    const SemanticNode root = driver_.tree();
    const auto bars = Query(Role::ScrollBar, "Vertical scroll bar").within(list_).find_all(root);
    if (bars.empty() || !bars.back()->details.range) return false;
    const double position = bars.back()->details.range->value;
    return pixels > 0 ? position < 1 : pixels < 0 && position > 0;
  }

  Result<> scroll(float pixels) {
    if (!has_room(pixels)) return {};
    driver_.push(WheelEvent{{0, -pixels / wheel_step(Theme())}});
    return driver_.settle();
  }

  RowPlaces places(const SemanticNode& root) const {
    RowPlaces rows;
    for (const SemanticNode* node : Query().within(list_).find_all(root)) {
      if (node->role != Role::ScrollBar) rows.emplace_back(node->id, node->rect.y);
    }
    return rows;
  }

  // The last page before an end is a short one, so going back by whole pages overshoots.
  float drift_from(const RowPlaces& start) const {
    for (const auto& [id, top] : places(driver_.tree())) {
      const auto before = std::ranges::find(start, id, &RowPlaces::value_type::first);
      if (before != start.end() && before->second != top) return top - before->second;
    }
    return 0;
  }

  Driver& driver_;
  const Query& wanted_;
  const SemanticNode& list_;
  float page_;
};

bool hides_rows(const SemanticNode& node) {
  const bool has_rows =
      node.role == Role::List || node.role == Role::Tree || node.role == Role::Table;
  return has_rows && !Query(Role::ScrollBar).find_all(node).empty();
}

}  // namespace

Result<> Driver::search_lists(const Query& query, std::size_t max_pages) {
  const SemanticNode root = tree();
  if (!query.find_all(root).empty()) return {};
  for (const SemanticNode* list : Query().find_all(root)) {
    if (!hides_rows(*list)) continue;
    const Result<Vec2d> over = reveal(*list).and_then([&] { return aim(*list, Purpose::Hover); });
    if (!over) continue;
    push(PointerLeaveEvent{});  // It ends any run of notches on another box.
    move_to(*over);
    for (const float direction : {1.0F, -1.0F}) {
      const Result<bool> found = ListSearch(*this, query, *list).run(direction, max_pages);
      if (!found) return fail(found.error());
      if (*found) return {};
    }
  }
  return {};
}

}  // namespace zui::testing
