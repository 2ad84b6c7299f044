#include <zui/ui/paint.hpp>

#include "platform/linux/atk_mirror.hpp"

namespace zui::detail {
namespace {

using Action = ActionEvent::Action;

constexpr const char* peer_key = "zui-peer";

AtkObject* referenced(AtkObject* object) {
  return object != nullptr ? static_cast<AtkObject*>(g_object_ref(object)) : nullptr;
}

AtkObject* nth(const std::vector<AtkObject*>& objects, gint index) {
  return index >= 0 && index < std::ssize(objects) ? objects[static_cast<std::size_t>(index)]
                                                   : nullptr;
}

void fill_object_class(AtkObjectClass& table) {
  table.get_name = [](AtkObject* self) -> const gchar* {
    if (self->role != ATK_ROLE_APPLICATION) read_peer(self);
    return self->name;
  };
  table.get_parent = [](AtkObject* self) { return peer_of(self).parent; };
  table.get_index_in_parent = [](AtkObject* self) { return peer_of(self).index; };
  table.get_n_children = [](AtkObject* self) {
    return static_cast<gint>(read_peer(self).children.size());
  };
  table.ref_child = [](AtkObject* self, gint index) {
    return referenced(nth(read_peer(self).children, index));
  };
  table.get_attributes = [](AtkObject* self) { return attributes_of(read_peer(self)); };
  table.ref_relation_set = [](AtkObject* self) { return relations_of(read_peer(self)); };
  table.ref_state_set = [](AtkObject* self) {
    const StateBits& states = read_peer(self).states;
    AtkStateSet* set = atk_state_set_new();
    for (std::size_t state = 0; state < states.size(); ++state) {
      if (states[state]) atk_state_set_add_state(set, static_cast<AtkStateType>(state));
    }
    return set;
  };
}

struct Hit {
  AtkObject* object = nullptr;
  /// How many popups it lies within. A popup is drawn over what is declared after it.
  int layer = 0;
};

void find_at(const Peer& parent, Vec2 point, int layer, Hit& hit) {
  for (AtkObject* child : parent.children) {
    const Peer& peer = peer_of(child);
    if (peer.node.role == Role::Tooltip) continue;
    const int own =
        layer + (peer.node.role == Role::Menu || peer.node.role == Role::Dialog ? 1 : 0);
    if (peer.node.visible.contains(point) && own >= hit.layer) hit = {child, own};
    find_at(peer, point, own, hit);
  }
}

void fill_component_interface(AtkComponentIface& table) {
  table.get_extents = [](AtkComponent* self, gint* x, gint* y, gint* width, gint* height,
                         AtkCoordType coordinates) {
    const Peer& peer = read_peer(self);
    const AtkRectangle place = place_on_screen(peer, peer.node.rect, coordinates);
    *x = place.x;
    *y = place.y;
    *width = place.width;
    *height = place.height;
  };
  table.ref_accessible_at_point = [](AtkComponent* self, gint x, gint y,
                                     AtkCoordType coordinates) -> AtkObject* {
    const Peer& peer = read_peer(self);
    if (peer.mirror == nullptr) return nullptr;
    const AtkRectangle corner = place_on_screen(peer, {}, coordinates);
    const Vec2d point{0.5 + x - corner.x, 0.5 + y - corner.y};
    Hit hit;
    find_at(peer, point.as<float>() * (1 / peer.mirror->window().scale), 0, hit);
    return referenced(hit.object);
  };
  table.grab_focus = [](AtkComponent* self) -> gboolean {
    return read_peer(self).node.focusable && act_on(self, {.action = Action::Focus}) &&
           peer_of(self).node.focused;
  };
}

void fill_action_interface(AtkActionIface& table) {
  table.get_n_actions = [](AtkAction*) { return 1; };
  table.get_name = [](AtkAction*, gint index) { return index == 0 ? "click" : nullptr; };
  table.get_localized_name = table.get_name;
  table.get_keybinding = [](AtkAction* self, gint index) {
    const Peer& peer = read_peer(self);
    peer.key_binding = key_binding_of(peer);
    return index == 0 ? peer.key_binding.c_str() : nullptr;
  };
  table.do_action = [](AtkAction* self, gint index) -> gboolean {
    return index == 0 && act_on(self, {.action = Action::Click});
  };
}

NumberRange range_of(AtkValue* self) {
  return read_peer(self).node.details.range.value_or(NumberRange{});
}

void fill_value_interface(AtkValueIface& table) {
  table.get_value_and_text = [](AtkValue* self, gdouble* value, gchar** text) {
    *value = range_of(self).value;
    if (text != nullptr) *text = g_strdup(valid_utf8(peer_of(self).node.value).c_str());
  };
  table.get_range = [](AtkValue* self) {
    const NumberRange range = range_of(self);
    return atk_range_new(range.min, range.max, nullptr);
  };
  table.get_increment = [](AtkValue* self) { return range_of(self).step; };
  table.set_value = [](AtkValue* self, gdouble value) {
    act_on(self, {.action = Action::SetValue, .value = value});
  };
}

std::vector<AtkObject*> selected_children(AtkSelection* self) {
  std::vector<AtkObject*> selected = read_peer(self).children;
  std::erase_if(selected,
                [](AtkObject* child) { return !peer_of(child).states[ATK_STATE_SELECTED]; });
  return selected;
}

void fill_selection_interface(AtkSelectionIface& table) {
  table.get_selection_count = [](AtkSelection* self) {
    return static_cast<gint>(selected_children(self).size());
  };
  table.ref_selection = [](AtkSelection* self, gint index) {
    return referenced(nth(selected_children(self), index));
  };
  table.is_child_selected = [](AtkSelection* self, gint index) -> gboolean {
    AtkObject* child = nth(read_peer(self).children, index);
    return child != nullptr && peer_of(child).states[ATK_STATE_SELECTED];
  };
  table.add_selection = [](AtkSelection* self, gint index) -> gboolean {
    AtkObject* child = nth(read_peer(self).children, index);
    return child != nullptr && peer_of(child).states[ATK_STATE_SELECTABLE] &&
           act_on(child, {.action = Action::Click});
  };
}

template <class Table, void (*Fill)(Table&)>
void fill_table(gpointer table, gpointer /*data*/) {
  Fill(*static_cast<Table*>(table));
}

template <class Table, void (*Fill)(Table&)>
void add_interface(GType type, GType added) {
  const GInterfaceInfo info{fill_table<Table, Fill>, nullptr, nullptr};
  g_type_add_interface_static(type, added, &info);
}

}  // namespace

// Interfaces belong to a type, so there is one for each combination that occurs.
GType object_type(const Interfaces& interfaces) {
  const auto [action, value, text, editable, selection] = interfaces;
  std::string name = "ZuiAccessible";
  for (const bool able : {action, value, text, editable, selection}) name += able ? '1' : '0';
  if (const GType known = g_type_from_name(name.c_str()); known != 0) return known;

  const GType type = g_type_register_static_simple(
      ATK_TYPE_OBJECT, name.c_str(), sizeof(AtkObjectClass),
      fill_table<AtkObjectClass, fill_object_class>, sizeof(AtkObject), nullptr, GTypeFlags{});
  add_interface<AtkComponentIface, fill_component_interface>(type, ATK_TYPE_COMPONENT);
  // It has no methods, only the signals that a window needs.
  const GInterfaceInfo window{};
  g_type_add_interface_static(type, ATK_TYPE_WINDOW, &window);
  if (action) add_interface<AtkActionIface, fill_action_interface>(type, ATK_TYPE_ACTION);
  if (value) add_interface<AtkValueIface, fill_value_interface>(type, ATK_TYPE_VALUE);
  if (text) add_interface<AtkTextIface, fill_text_interface>(type, ATK_TYPE_TEXT);
  if (editable) {
    add_interface<AtkEditableTextIface, fill_editable_text_interface>(type, ATK_TYPE_EDITABLE_TEXT);
  }
  if (selection)
    add_interface<AtkSelectionIface, fill_selection_interface>(type, ATK_TYPE_SELECTION);
  return type;
}

OwnedObject make_object(GType type, AtkRole role, Mirror& mirror) {
  OwnedObject object(static_cast<AtkObject*>(g_object_new(type, nullptr)));
  object->role = role;
  auto peer = std::make_unique<Peer>(Peer{.mirror = &mirror});
  g_object_set_data_full(&object->parent, peer_key, peer.release(), [](gpointer kept) {
    std::default_delete<Peer>()(static_cast<Peer*>(kept));
  });
  return object;
}

Peer& peer_of(gpointer object) {
  return *static_cast<Peer*>(g_object_get_data(static_cast<GObject*>(object), peer_key));
}

const Peer& read_peer(gpointer object) {
  const Peer& peer = peer_of(object);
  if (peer.mirror != nullptr) peer.mirror->attend();
  return peer;
}

bool act_on(gpointer object, ActionEvent action) {
  const Peer& peer = read_peer(object);
  if (peer.mirror == nullptr || peer.node.disabled) return false;
  action.target = peer.node.id;
  peer.mirror->perform(std::move(action));
  return true;
}

AtkRectangle place_on_screen(const Peer& peer, const Rect& rect, AtkCoordType coordinates) {
  if (peer.mirror == nullptr) return {-1, -1, -1, -1};
  const Snapshot& window = peer.mirror->window();
  const PixelRect pixels = snap_to_pixels(rect, window.scale);
  PixelVec corner = pixels.origin();
  if (coordinates == ATK_XY_SCREEN) corner = corner + window.origin;
  if (coordinates == ATK_XY_PARENT && peer.parent != nullptr) {
    corner = corner - snap_to_pixels(peer_of(peer.parent).node.rect, window.scale).origin();
  }
  return {corner.x, corner.y, pixels.width, pixels.height};
}

}  // namespace zui::detail
