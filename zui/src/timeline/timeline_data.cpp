#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <zui/ui/widgets/timeline_data.hpp>

#include "span_store.hpp"

namespace zui {
namespace detail {
namespace {

std::uint32_t hash_name(std::string_view name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
  return hash ^ hash >> 15U;
}

/// Data with no store, as after a move, is empty.
SpanStore& or_empty(const std::shared_ptr<SpanStore>& store) {
  static SpanStore empty;
  return store ? *store : empty;
}

SpanStore& or_new(std::shared_ptr<SpanStore>& store) {
  if (!store) store = std::make_shared<SpanStore>();
  return *store;
}

}  // namespace

NameTable::NameTable(const NameTable& other) {
  for (const std::string_view name : other.names_) intern(name);
}

std::uint32_t NameTable::intern(std::string_view name) {
  if (names_.size() >= slots_.size() / 2) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
  std::size_t at = hash & (slots_.size() - 1);
  for (; slots_[at].number != 0; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].hash == hash && names_[slots_[at].number - 1] == name)
      return slots_[at].number - 1;
  }
  names_.push_back(keep(name));
  slots_[at] = {hash, static_cast<std::uint32_t>(names_.size())};
  return slots_[at].number - 1;
}

void NameTable::grow() {
  std::vector<Slot> larger(std::max<std::size_t>(16, slots_.size() * 2));
  for (const Slot& slot : slots_) {
    if (slot.number == 0) continue;
    std::size_t at = slot.hash & (larger.size() - 1);
    while (larger[at].number != 0) at = (at + 1) & (larger.size() - 1);
    larger[at] = slot;
  }
  slots_.swap(larger);
}

std::string_view NameTable::keep(std::string_view name) {
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < name.size()) {
    const std::size_t usual = std::size_t{256} << std::min<std::size_t>(blocks_.size(), 12);
    blocks_.emplace_back().reserve(std::max(usual, name.size()));
  }
  std::vector<char>& block = blocks_.back();
  const std::size_t start = block.size();
  block.resize(start + name.size());  // Not insert(), since `name` may be part of an earlier one.
  std::ranges::copy(name, block.data() + start);
  return {block.data() + start, name.size()};
}

std::shared_ptr<SpanStore> SpanStore::of(const TimelineData& data) {
  data.arrange();
  return {data.store_, &or_empty(data.store_)};
}

std::uint32_t SpanStore::kind_of(std::string_view name, Color color) {
  const std::uint32_t index = names.intern(name);
  const auto next = static_cast<std::uint32_t>(kinds.size());
  if (index == first_kinds.size()) {
    first_kinds.push_back(next);
  } else if (kinds[first_kinds[index]].color == color) {
    return first_kinds[index];
  } else {
    const std::uint64_t key = std::uint64_t{index} << 32U | std::bit_cast<std::uint32_t>(color);
    const auto [found, added] = more_kinds.try_emplace(key, next);
    if (!added) return found->second;
  }
  kinds.push_back({index, hash_name(name), color});
  return next;
}

SpanIndex SpanStore::add(LaneIndex lane, const RowSpan& span, std::uint32_t row) {
  StoredLane& target = lanes.at(lane);
  if (places.size() >= std::size_t{1} << 30U) throw std::length_error("too many timeline spans");
  std::vector<RowSpan>* list =
      row == SpanPlace::NewMarker ? &target.new_markers : &target.new_spans;
  if (!std::isfinite(span.begin) || std::isnan(span.end)) {
    row = SpanPlace::Invalid;
    list = &invalid;
  } else {
    if (list->empty()) unarranged.push_back(lane);
    first_time = std::min(first_time, span.begin);
    last_time = std::max(last_time, span.end == unfinished ? span.begin : span.end);
  }
  const auto index = static_cast<SpanIndex>(places.size());
  places.push_back({lane, row, static_cast<std::uint32_t>(list->size())});
  list->push_back({span.begin, span.end, span.kind, index});
  return index;
}

const SpanRow* SpanStore::row_of(const SpanPlace& place) const {
  if (place.row == SpanPlace::Marker) return &lanes[place.lane].markers;
  return place.row < SpanPlace::Invalid ? &lanes[place.lane].rows[place.row] : nullptr;
}

const RowSpan& SpanStore::stored(SpanIndex index) const {
  const SpanPlace& place = places.at(index);
  switch (place.row) {
    case SpanPlace::Invalid: return invalid[place.position];
    case SpanPlace::NewSpan: return lanes[place.lane].new_spans[place.position];
    case SpanPlace::NewMarker: return lanes[place.lane].new_markers[place.position];
    default: return row_of(place)->spans()[place.position];
  }
}

}  // namespace detail

using detail::or_empty;
using detail::or_new;
using detail::SpanPlace;
using detail::SpanStore;

TimelineData::TimelineData() = default;
TimelineData::TimelineData(const TimelineData& other)
    : store_(other.store_ ? std::make_shared<SpanStore>(*other.store_) : nullptr) {}
TimelineData::TimelineData(TimelineData&& other) noexcept = default;
TimelineData::~TimelineData() = default;

TimelineData& TimelineData::operator=(TimelineData other) noexcept {
  store_.swap(other.store_);
  return *this;
}

LaneIndex TimelineData::add_lane(TimelineLane lane) {
  SpanStore& store = or_new(store_);
  store.lanes.emplace_back().described = std::move(lane);
  ++store.shape_revision;
  return static_cast<LaneIndex>(store.lanes.size() - 1);
}

void TimelineData::set_lane(LaneIndex index, TimelineLane lane) {
  or_new(store_).lanes.at(index).described = std::move(lane);
  ++store_->shape_revision;
}

SpanIndex TimelineData::add_span(LaneIndex lane, std::string_view name, double begin, double end,
                                 Color color) {
  if (end < begin && std::isfinite(begin)) std::swap(begin, end);
  SpanStore& store = or_new(store_);
  return store.add(lane, {begin, end, store.kind_of(name, color)}, SpanPlace::NewSpan);
}

SpanIndex TimelineData::add_marker(LaneIndex lane, std::string_view name, double time,
                                   Color color) {
  SpanStore& store = or_new(store_);
  return store.add(lane, {time, time, store.kind_of(name, color)}, SpanPlace::NewMarker);
}

void TimelineData::set_end(SpanIndex index, double end) {
  SpanStore& store = or_new(store_);
  const SpanPlace& place = store.places.at(index);
  if (std::isnan(end)) return;
  detail::StoredLane& lane = store.lanes[place.lane];
  if (place.row < SpanPlace::Invalid) {
    store.take_back(lane, store.stored(index).begin);
    store.unarranged.push_back(place.lane);
  }
  if (place.row != SpanPlace::NewSpan) return;
  detail::RowSpan& span = lane.new_spans[place.position];
  span.end = std::max(span.begin, end);
  if (end != unfinished) store.last_time = std::max(store.last_time, end);
}

void TimelineData::arrange() const {
  if (store_) store_->arrange();
}

void TimelineData::arrange(LaneIndex lane) const {
  if (lane >= lane_count()) throw std::out_of_range("no such timeline lane");
  store_->arrange(store_->lanes[lane]);
}

std::size_t TimelineData::lane_count() const { return or_empty(store_).lanes.size(); }

const TimelineLane& TimelineData::lane(LaneIndex index) const {
  return or_empty(store_).lanes.at(index).described;
}

std::size_t TimelineData::size() const { return or_empty(store_).places.size(); }

SpanInfo TimelineData::span(SpanIndex index) const {
  arrange();
  const SpanStore& store = or_empty(store_);
  const detail::RowSpan& span = store.stored(index);
  const SpanPlace& place = store.places[index];
  return {.begin = span.begin,
          .end = span.end,
          .lane = place.lane,
          .depth = place.row < SpanPlace::Invalid ? place.row : 0,
          .parent = place.parent != detail::no_span ? std::optional(place.parent) : std::nullopt,
          .name_index = store.kinds[span.kind].name,
          .marker = place.row == SpanPlace::Marker};
}

std::string_view TimelineData::name(SpanIndex index) const {
  const SpanStore& store = or_empty(store_);
  return store.name_of(store.stored(index));
}

std::size_t TimelineData::distinct_names() const { return or_empty(store_).names.size(); }

std::string_view TimelineData::distinct_name(std::uint32_t name_index) const {
  return or_empty(store_).names.at(name_index);
}

double TimelineData::first_time() const {
  const double time = or_empty(store_).first_time;
  return std::isfinite(time) ? time : 0;
}

double TimelineData::last_time() const {
  const double time = or_empty(store_).last_time;
  return std::isfinite(time) ? time : 0;
}

}  // namespace zui
