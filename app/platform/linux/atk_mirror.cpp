#include "platform/linux/atk_mirror.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace zui::detail {
namespace {

constexpr Seconds lapse_time{2};

gboolean dispatch(GSource* source, GSourceFunc callback, gpointer data) {
  g_source_set_ready_time(source, -1);
  return callback(data);
}

Id current_row(const SemanticNode& node) {
  if (node.details.current) return node.id;
  for (const SemanticNode& child : node.children) {
    if (const Id row = current_row(child); row != Id::None) return row;
  }
  return Id::None;
}

// A list, or the search field beside it, keeps the focus. What a listener wants is the row.
Id focus_in(const SemanticNode& parent) {
  for (const SemanticNode& node : parent.children) {
    if (node.focused) {
      const Id row = current_row(node.role == Role::TextField ? parent : node);
      return row != Id::None ? row : node.id;
    }
    if (const Id inner = focus_in(node); inner != Id::None) return inner;
  }
  return Id::None;
}

// The focus may also be on a box with no semantics, which steers a row.
Id heard_focus(const SemanticNode& tree) {
  const Id focus = focus_in(tree);
  return focus != Id::None ? focus : current_row(tree);
}

/// Clients keep their own lists of children, so each index must be right when it is sent.
void announce_children(AtkObject* parent, const std::vector<AtkObject*>& was) {
  const std::vector<AtkObject*>& is = peer_of(parent).children;
  if (was == is) return;
  std::unordered_set<AtkObject*> in_place;
  int last = -1;
  for (AtkObject* child : was) {
    const Peer& peer = peer_of(child);
    if (peer.mirror == nullptr || peer.index < last) continue;
    last = peer.index;
    in_place.insert(child);
  }
  for (auto index = static_cast<guint>(was.size()); index-- > 0;) {
    if (in_place.contains(was[index])) continue;
    g_signal_emit_by_name(parent, "children-changed::remove", index, was[index]);
  }
  for (guint index = 0; index < is.size(); ++index) {
    if (in_place.contains(is[index])) continue;
    g_signal_emit_by_name(parent, "children-changed::add", index, is[index]);
  }
}

void set_names(AtkObject* object, const Peer* before) {
  const Peer& peer = peer_of(object);
  if (before == nullptr || before->node.name != peer.node.name) {
    atk_object_set_name(object, valid_utf8(peer.node.name).c_str());
  }
  if (before == nullptr) {
    // The setter would tell clients of an object that they have not met.
    object->description = g_strdup(peer.description.c_str());
  } else if (before->description != peer.description) {
    atk_object_set_description(object, peer.description.c_str());
  }
}

void announce_changes(AtkObject* object, const Peer& before) {
  const Peer& peer = peer_of(object);
  set_names(object, &before);
  const StateBits changed = peer.states ^ before.states;
  for (std::size_t state = 0; changed.any() && state < changed.size(); ++state) {
    if (changed[state] && state != ATK_STATE_FOCUSED) {
      atk_object_notify_state_change(object, state, peer.states[state]);
    }
  }
  const Interfaces interfaces = interfaces_of(peer.node);
  if (interfaces.text) announce_text(object, before);
  if (interfaces.value && !peer.states[ATK_STATE_INDETERMINATE]) {
    const double value = peer.node.details.range->value;
    if (value != before.node.details.range->value && !std::isnan(value)) {
      g_object_notify(&object->parent, "accessible-value");
    }
  }
  // Not for every node: one notch of the wheel moves hundreds.
  const bool followed = peer.states[ATK_STATE_FOCUSED] || peer.node.role == Role::Window;
  if (followed && peer.node.rect != before.node.rect) {
    AtkRectangle bounds = place_on_screen(peer, peer.node.rect, ATK_XY_SCREEN);
    g_signal_emit_by_name(object, "bounds-changed", &bounds);
  }
}

bool pops_up(Role role) {
  return role == Role::Alert || role == Role::Tooltip || role == Role::Dialog || role == Role::Menu;
}

void orphan(AtkObject* object) {
  Peer& peer = peer_of(object);
  peer = {};
  peer.states[ATK_STATE_DEFUNCT] = true;
}

}  // namespace

MainLoopTimer::MainLoopTimer(std::function<void()> ring) : ring_(std::move(ring)) {
  // GLib only reads it.
  static constexpr GSourceFuncs functions{nullptr, nullptr, dispatch, nullptr, nullptr, nullptr};
  source_ = g_source_new(const_cast<GSourceFuncs*>(&functions), sizeof(GSource));
  const GSourceFunc call = [](gpointer self) -> gboolean {
    static_cast<MainLoopTimer*>(self)->ring_();
    return G_SOURCE_CONTINUE;
  };
  g_source_set_callback(source_, call, this, nullptr);
  g_source_set_priority(source_, G_PRIORITY_HIGH);
  g_source_attach(source_, nullptr);
}

MainLoopTimer::~MainLoopTimer() {
  g_source_destroy(source_);
  g_source_unref(source_);
}

void MainLoopTimer::set(Seconds delay) {
  g_source_set_ready_time(source_, g_get_monotonic_time() + std::llround(delay.count() * 1e6));
}

Mirror::Mirror(Exchange& exchange, const std::string& program)
    : exchange_(exchange),
      root_(make_object(object_type({}), ATK_ROLE_APPLICATION, *this)),
      news_([this] {
        if (std::exchange(admitting_, false) && listening_) exchange_.set_wanted(true);
        update();
        offer_keys();
        retired_.clear();
      }),
      lapse_([this] {
        if (listening_) return;
        fresh_ = false;
        exchange_.set_wanted(false);
      }) {
  atk_object_set_name(root(), valid_utf8(program).c_str());
  exchange_.set_listener([this] { news_.set(); });
}

Mirror::~Mirror() {
  exchange_.set_listener({});
  for (const auto& [id, object] : objects_) orphan(object.get());
  if (left_item_) orphan(left_item_.get());
  orphan(root());
}

void Mirror::set_listening(bool listening) {
  listening_ = listening;
  if (!listening) return lapse_.set();
  admitting_ = true;
  news_.set();
}

void Mirror::attend() {
  if (!listening_) lapse_.set(lapse_time);
  if (admitting_ || std::exchange(fresh_, true)) return;
  exchange_.set_wanted(true);
  exchange_.ask({});
  update();
}

void Mirror::perform(ActionEvent action) {
  exchange_.ask(std::move(action));
  update();
}

void Mirror::update() {
  std::optional<Snapshot> snapshot = exchange_.take_snapshot();
  if (!snapshot || !exchange_.wanted()) return;
  fresh_ = true;
  apply(std::move(*snapshot));
}

void Mirror::offer_keys() {
  while (const std::optional<RawKey> key = exchange_.take_key()) {
    const auto in_secret = [](const auto& entry) {
      const SemanticNode& node = peer_of(entry.second.get()).node;
      return node.secret && node.focused;
    };
    exchange_.answer_key(key_listeners_.offer(*key, std::ranges::any_of(objects_, in_secret)));
  }
}

AtkObject* Mirror::adopt(SemanticNode& node, AtkObject* parent, Objects& old,
                         std::vector<Change>& changes) {
  const GType type = object_type(interfaces_of(node));
  const AtkRole role = role_of(node, peer_of(parent).partial);
  const auto known = old.find(node.id);
  AtkObject* object = known != old.end() ? known->second.get() : nullptr;
  // Orca ignores a row's new name, so a row that a search has put under the cursor is a new one.
  const bool kept = object != nullptr && G_OBJECT_TYPE(object) == type && object->role == role &&
                    peer_of(object).parent == parent &&
                    (!node.details.current || peer_of(object).node.name == node.name);
  if (kept) {
    objects_.insert(old.extract(known));
    changes.push_back({object, std::move(peer_of(object))});
  } else {
    object = objects_.emplace(node.id, make_object(type, role, *this)).first->second.get();
    changes.push_back({object});
  }

  std::string description = valid_utf8(description_of(node, parent));
  const bool partial = is_partial(node);
  std::vector<SemanticNode> children = std::exchange(node.children, {});
  Peer& peer = peer_of(object);
  peer = {.mirror = this,
          .text = valid_utf8(text_of(node)),
          .description = std::move(description),
          .states = states_of(node),
          .partial = partial,
          .parent = parent};
  peer.node = std::move(node);
  if (!kept) set_names(object, nullptr);
  for (SemanticNode& child : children) {
    peer.children.push_back(adopt(child, object, old, changes));
    peer_of(peer.children.back()).index = static_cast<int>(peer.children.size()) - 1;
  }
  return object;
}

// Orca says where the focus has gone by comparing its ancestors with those of the item before,
// which it must therefore still be able to read. That hangs from the nearest of them that is left.
void Mirror::keep_left_item(AtkObject* had_focus, Objects& old) {
  const auto is_gone = [&](AtkObject* object) {
    const auto found = old.find(peer_of(object).node.id);
    return found != old.end() && found->second.get() == object;
  };
  if (had_focus != focus_) {
    if (left_item_) old.emplace(Id::None, std::move(left_item_));
    if (had_focus != nullptr && is_gone(had_focus)) {
      const SemanticNode& node = peer_of(had_focus).node;
      if (node.role == Role::MenuItem || node.details.current) {
        left_item_ = std::move(old.extract(node.id).mapped());
      }
    }
  }
  if (!left_item_) return;
  AtkObject* parent = peer_of(left_item_.get()).parent;
  while (parent != nullptr && is_gone(parent)) parent = peer_of(parent).parent;
  const bool moved = parent != peer_of(left_item_.get()).parent;
  peer_of(left_item_.get()) = {.parent = parent};
  if (moved) g_object_notify(&left_item_->parent, "accessible-parent");
}

// The whole tree is brought up to date before any signal, since the bridge reads it as it sends.
void Mirror::apply(Snapshot snapshot) {
  const Id focus = snapshot.active ? heard_focus(snapshot.tree) : Id::None;
  bool was_active = window_.active;
  Objects old = std::exchange(objects_, {});
  std::vector<Change> changes;
  AtkObject* frame = adopt(snapshot.tree, root(), old, changes);
  window_ = std::move(snapshot);
  peer_of(frame).index = 0;
  peer_of(frame).states[ATK_STATE_ACTIVE] = window_.active;
  peer_of(frame).states[ATK_STATE_RESIZABLE] = true;
  const std::vector<AtkObject*> frames = std::exchange(peer_of(root()).children, {frame});
  AtkObject* had_focus =
      std::exchange(focus_, focus != Id::None ? objects_.at(focus).get() : nullptr);
  if (focus_ != nullptr) peer_of(focus_).states[ATK_STATE_FOCUSED] = true;
  keep_left_item(had_focus, old);
  for (const auto& [id, object] : old) orphan(object.get());

  // The keyboard has gone to another of the program's windows.
  if (was_active && frames.front() != frame) {
    g_signal_emit_by_name(frames.front(), "deactivate");
    was_active = false;
  }
  announce_children(root(), frames);
  std::unordered_set<AtkObject*> choosers;
  for (const auto& [object, before] : changes) {
    const Peer& peer = peer_of(object);
    if (before) {
      announce_children(object, before->children);
      announce_changes(object, *before);
      if (before->node.selected != peer.node.selected) choosers.insert(peer.parent);
    } else if (pops_up(peer.node.role)) {
      atk_object_notify_state_change(object, ATK_STATE_SHOWING, TRUE);
    }
  }
  for (AtkObject* chooser : choosers) {
    // Orca takes a new selection for a move of the focus, even in a list that the user is not in.
    const bool in_use =
        focus_ != nullptr && (focus_ == chooser || peer_of(focus_).parent == chooser);
    if (in_use && ATK_IS_SELECTION(chooser)) g_signal_emit_by_name(chooser, "selection-changed");
  }
  announce_window(was_active, had_focus);
  for (auto& [id, object] : old) {
    atk_object_notify_state_change(object.get(), ATK_STATE_DEFUNCT, TRUE);
    retired_.push_back(std::move(object));
  }
}

void Mirror::announce_window(bool was_active, AtkObject* had_focus) {
  if (had_focus != nullptr && had_focus != focus_) {
    atk_object_notify_state_change(had_focus, ATK_STATE_FOCUSED, FALSE);
  }
  if (was_active != window_.active) {
    g_signal_emit_by_name(peer_of(root()).children.front(),
                          window_.active ? "activate" : "deactivate");
  }
  if (focus_ != nullptr && had_focus != focus_) {
    atk_object_notify_state_change(focus_, ATK_STATE_FOCUSED, TRUE);
  }
}

}  // namespace zui::detail
