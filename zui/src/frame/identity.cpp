#include "frame/identity.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "tree/number.hpp"
#include "tree/own_names.hpp"

namespace zui::detail {
namespace {

/// Each repeat settles one level of nested loops.
constexpr int max_repeats = 6;
constexpr std::size_t none = ItemMatcher::none;

/// The state of a parent whose children have moved: for a place, the ID that its box gets.
struct Renames {
  std::unordered_map<Id, Id> ids;
  /// The IDs of the items that started afresh in the frame at `time`.
  std::unordered_set<Id> fresh;
  Seconds time{};
};

/// The state of a hidden box: its boxes and their texts, as it was last shown.
struct LastShown {
  Tree tree;
};

template <class T>
const T* find_in(const StateStore& states, Id owner) {
  const StateBase* found = states.find(owner, state_type<T>);
  return found != nullptr ? &static_cast<const StateOf<T>*>(found)->value : nullptr;
}

template <class T>
T& state_in(StateStore& states, const NodeRef& owner) {
  return static_cast<StateOf<T>&>(states.find_or_create(owner, state_type<T>)).value;
}

// A new item may fill in over a frame's passes, as a list in it finds its size. If that made it yet
// another item, the passes would never end.
bool is_filling_in(const Core& self, const Node& was) {
  const auto* renames = find_in<Renames>(self.states, was.parent()->id);
  return renames != nullptr && self.output.passes > 0 && renames->time == self.now() &&
         renames->fresh.contains(was.id) && !was.contains(self.shown.find(self.router.focus())) &&
         !was.contains(self.shown.find(self.router.pass_input.pointer_owner));
}

bool same_texts(const Tree& a, const Tree& b) {
  return a.nodes.size() == b.nodes.size() &&
         a.bytes.view({0, a.bytes.size()}) == b.bytes.view({0, b.bytes.size()});
}

}  // namespace

Id Identity::renamed(const Core& self, Id place) const {
  const auto* renames = find_in<Renames>(self.states, self.current().id);
  if (renames == nullptr) return place;
  const auto found = renames->ids.find(place);
  return found != renames->ids.end() ? found->second : place;
}

Id Identity::new_id() { return Id{combine(BoxKey("new item").hash(), ++new_ids_)}; }

bool Identity::drop_declaration() { return incomplete_ = repeats_ <= max_repeats; }

bool Identity::must_repeat(Core& self) {
  // A handler that changes the items in the middle of their loop leaves some out and shows others
  // twice. Such a tree is no evidence, so the pass is declared again before anything is renamed.
  const bool may_be_torn = guard.end_declaration(self);
  bool changed = std::exchange(incomplete_, false);
  if (!changed && repeats_ < max_repeats) {
    changed = follow_items(self, may_be_torn);
    if (!changed) guard.check_pressed_item(self);
    if (const Node* box = changed ? nullptr : guard.replaced_lone_item(self)) {
      moves_.assign(1, {box->id, new_id()});
      rename(self, *box->parent());
      changed = true;
    }
  }
  return guard.prepare_repeat(self, changed, ++repeats_ >= max_repeats);
}

bool Identity::follow_items(Core& self, bool may_be_torn) {
  const Tree& shown = self.shown;
  if (shown.nodes.empty() || same_texts(shown, self.tree)) return false;

  reopened_.clear();
  self.states.for_each_owner([&](const NodeRef& owner, std::span<const NodeRef> hidden_in) {
    hold(shown, hidden_in.empty() ? owner : hidden_in.back());
    if (hidden_in.empty() || find_in<LastShown>(self.states, owner.id) == nullptr) return;
    const Node* now = hidden_in.size() == 1 ? self.tree.find(owner) : nullptr;
    if (now == nullptr || now->has(Flag::Hidden)) return;
    if (std::ranges::count(reopened_, owner.id, &NodeRef::id) == 0) reopened_.push_back(owner);
  });
  const Router& router = self.router;
  hold(shown, router.focus());
  hold(shown, {router.focus_under_popups()});
  for (const Id id : guard.targets()) hold(shown, {id, router.hot().hint});
  if (self.drag && !router.hover_chain().empty()) hold(shown, router.hover_chain().front());
  if (self.drag) hold(shown, {self.drag->source});
  if (compare_held(self, shown, may_be_torn)) return true;

  bool changed = false;
  for (const NodeRef& root : reopened_) {
    const Tree& before = find_in<LastShown>(self.states, root.id)->tree;
    self.states.for_each_owner([&](const NodeRef& owner, std::span<const NodeRef> hidden_in) {
      if (hidden_in.empty() || hidden_in.back().id != root.id) return;
      hold(before, {(hidden_in.size() > 1 ? hidden_in[hidden_in.size() - 2] : owner).id});
    });
    changed = compare_held(self, before, may_be_torn) || changed;
  }
  return changed;
}

void Identity::hold(const Tree& before, const NodeRef& box) {
  if (is_held_.size() < before.nodes.size()) is_held_.resize(before.nodes.size());
  for (const Node* at = before.find(box); at != nullptr; at = at->parent()) {
    if (std::exchange(is_held_[before.index_of(*at)], 1) != 0) return;
    held_.push_back(before.index_of(*at));
  }
}

// Outer loops come first, since what their items hold cannot be compared until they are settled.
bool Identity::compare_held(Core& self, const Tree& before, bool may_be_torn) {
  std::ranges::sort(held_);
  bool changed = false;
  std::uint32_t skip_to = 0;
  for (std::size_t at = 0; at + 1 < held_.size(); ++at) {
    const Node& was = before.nodes[held_[at]];
    const Node& held_child = before.nodes[held_[at + 1]];
    if (held_[at] < skip_to || !was.contains(&held_child)) continue;
    const Node* parent = self.tree.find(before.ref(&was));
    if (parent == nullptr || parent->has(Flag::Hidden | Flag::Replayed)) continue;
    if (!was.has(Flag::HasLoop) && !parent->has(Flag::HasLoop)) continue;
    if (!compare_children(self, before, was, *parent, may_be_torn)) continue;
    changed = true;
    skip_to = held_[at] + was.span;
  }
  for (const std::uint32_t index : held_) is_held_[index] = 0;
  held_.clear();
  return changed;
}

bool Identity::compare_children(Core& self, const Tree& before, const Node& was, const Node& parent,
                                bool may_be_torn) {
  if (!may_be_torn && keep_own_names(before, was, self.tree, parent, is_held_, in_place_))
    return false;
  moves_.clear();
  const std::size_t loops = finder_.find(was, parent);
  for (std::size_t loop = 0; loop < loops; ++loop) {
    finder_.cut(loop, before, was, old_items_);
    finder_.cut(loop, self.tree, parent, new_items_);
    const bool has_twin = held_item_has_twin(before);
    if (!has_twin && held_items_stay(before, may_be_torn)) continue;
    if (may_be_torn) return true;
    match_items(self, before, was, has_twin);
  }
  if (moves_.empty()) return false;
  rename(self, parent);
  return true;
}

bool Identity::is_held(const Tree& before, std::size_t item) const {
  return std::ranges::any_of(old_items_.boxes(item),
                             [&](const Node* box) { return is_held_[before.index_of(*box)]; });
}

/// Whether items have come or gone, and moving up by as many would put an item with the same names
/// in the place of one that holds something.
bool Identity::held_item_has_twin(const Tree& before) {
  const std::size_t kept = std::min(old_items_.size(), new_items_.size());
  Loop& longer = old_items_.size() > kept ? old_items_ : new_items_;
  if (longer.size() == kept || longer.is_indexed()) return false;
  for (std::size_t item = 0; item < kept; ++item) {
    if (!is_held(before, item)) continue;
    const std::size_t other = item + longer.size() - kept;
    longer.read(item);
    longer.read(other);
    if (start_alike(longer.words(item), longer.words(other))) return true;
  }
  return false;
}

/// The quick check, which reads only the items that hold something or, with `all`, every item.
bool Identity::held_items_stay(const Tree& before, bool all) {
  Loop& olds = old_items_;
  Loop& news = new_items_;
  bool any_held = false;
  bool stay = true;
  for (std::size_t item = 0; item < olds.size() && (stay || !any_held); ++item) {
    const bool held = is_held(before, item);
    any_held = any_held || held;
    if (!held && !all) continue;
    if (item >= news.size() || news.id(item) != olds.id(item)) {
      stay = false;
      continue;
    }
    const Likeness likeness = olds.compare(item, news);
    if (likeness == Likeness::Same || (all && likeness == Likeness::SameNames)) continue;

    const std::size_t beside = item > 0 ? item - 1 : olds.size() - 1;
    olds.read(item);
    olds.read(beside);
    const bool named = !same_words(olds.words(item), olds.words(beside), true);
    if (named && likeness == Likeness::SameNames) continue;
    news.read(item);
    if (same_words(olds.words(item), news.words(item))) continue;
    const bool dragged = guard.is_dragging() && olds.item_of(guard.recent_box(before)) == item;
    stay =
        stay && (all || named || dragged) && same_words(olds.words(item), news.words(item), true);
  }
  return stay || !any_held;
}

void Identity::match_items(Core& self, const Tree& before, const Node& was, bool has_twin) {
  Loop& olds = old_items_;
  Loop& news = new_items_;
  old_index_.clear();
  for (std::uint32_t item = 0; item < olds.size(); ++item) {
    for (const Node* box : olds.boxes(item)) old_index_.insert(box->id, item);
  }
  in_place_.clear();
  bool any_changed = has_twin;
  for (std::size_t item = 0; item < news.size(); ++item) {
    const auto found = old_index_.find(news.id(item));
    in_place_.push_back(found ? *found : none);
    if (!found || any_changed) continue;
    olds.read(*found);
    news.read(item);
    any_changed = !same_words(olds.words(*found), news.words(item));
  }
  // Items have only come or gone at the ends, as when a virtual list scrolls.
  if (!any_changed) return;

  const std::size_t hovered = olds.item_of(before.find(self.router.hot()));
  in_use_.clear();
  for (std::size_t item = 0; item < olds.size(); ++item) {
    in_use_.push_back(item == hovered || is_held(before, item) ? 1 : 0);
  }
  std::array<std::string_view, 2> typed;
  std::array<std::string, 2> numbers;
  RecentInput input{.box = guard.recent_box(before),
                    .edited = guard.was_edited(before),
                    .edit_in_place = guard.found_edit(),
                    .pressed = before.find(guard.targets().front()),
                    .focused = before.find(self.router.focus()),
                    .in_use = in_use_};
  const Node* field = self.shown.find(self.router.focus());
  const Node* field_now = self.tree.find(self.router.focus().id);
  if (field != nullptr && field_now != nullptr && is_field(*field) &&
      !(was.contains(field) && olds.item_of(field) < olds.size())) {
    typed = {value_of(self.shown, *field, numbers[0]), value_of(self.tree, *field_now, numbers[1])};
    input.typed = typed;
  }

  const auto origins = matcher_.match(olds, news, in_place_, input);
  for (std::size_t item = 0; item < news.size(); ++item) {
    const auto old_boxes =
        origins[item] != none ? olds.boxes(origins[item]) : std::span<const Node* const>();
    for (const Node* box : news.boxes(item)) {
      const auto site = [](const Node* node) { return hash_of(node->site); };
      const auto own = std::ranges::find(old_boxes, site(box), site);
      if (own != old_boxes.end()) {
        if ((*own)->id != box->id) moves_.emplace_back(box->id, (*own)->id);
      } else if (const auto place = old_index_.find(box->id)) {
        if (is_filling_in(self, *olds.boxes(*place).front()) &&
            std::ranges::find(origins, *place) == origins.end()) {
          continue;
        }
        moves_.emplace_back(box->id, new_id());
      }
    }
  }
}

void Identity::rename(Core& self, const Node& parent) {
  renames_ = true;
  auto& renames = state_in<Renames>(self.states, self.tree.ref(&parent));
  if (std::exchange(renames.time, self.now()) != self.now()) renames.fresh.clear();
  for (const auto& move : moves_) {
    if (self.shown.find(move.second) == nullptr) renames.fresh.insert(move.second);
  }
  auto& ids = renames.ids;
  std::unordered_map<Id, Id> places;
  for (const auto& [place, id] : ids) places[id] = place;
  const auto assign = [&](Id from, Id to) {
    const auto known = places.find(from);
    const Id place = known != places.end() ? known->second : from;
    ids[place] = to;
    if (place == to) ids.erase(place);
  };
  // The place that an ID is taken from needs another, even if it is empty now.
  for (const auto& move : moves_) assign(move.second, new_id());
  for (const auto& [from, to] : moves_) assign(from, to);
  self.router.invalidate(&parent);
}

void Identity::remember_hidden(Core& self, const Node& root) {
  const auto boxes = std::span(&root, root.span);
  if (boxes.size() == 1) return;
  Tree& kept = state_in<LastShown>(self.states, self.shown.ref(&root)).tree;
  kept.clear();
  kept.nodes.assign(boxes);
  kept.nodes.front().to_parent = 0;
  for (Node& box : kept.nodes) {
    if (!box.has(Flag::Text) || box.has(Flag::Secret)) box.text = {};
    if (box.has(Flag::Secret)) box.value = {};
    const auto keep = [&](std::string_view text) {
      return kept.bytes.add(text.substr(0, max_read_bytes));
    };
    std::string number;
    box.text = box.text.size != 0 ? keep(text_of(self.shown, box, number)) : Span{};
    box.name = box.name.size != 0 ? keep(self.shown.bytes.view(box.name)) : Span{};
    box.value = box.value.size != 0 ? keep(value_of(self.shown, box, number)) : Span{};
    box.clear(Flag::Number | Flag::NumberValue);
  }
}

void mark_keyed_by_index(Ui& ui) {
  Node& box = core(ui).current();
  box.clear(Flag::Keyed);
  box.set(Flag::Indexed);
  box.parent()->set(Flag::HasLoop);
}

}  // namespace zui::detail
