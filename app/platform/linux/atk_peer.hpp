#pragma once

// An AtkObject for each node of the semantic tree. All of this belongs to the server's thread.

#include <bitset>
#include <memory>
#include <string>
#include <vector>

#include <atk/atk.h>

#include "platform/exchange.hpp"

namespace zui::detail {

class Mirror;

struct Unref {
  void operator()(AtkObject* object) const { g_object_unref(object); }
};
using OwnedObject = std::unique_ptr<AtkObject, Unref>;

/// By AtkStateType.
using StateBits = std::bitset<ATK_STATE_LAST_DEFINED>;

/// What an AtkObject knows of its node.
struct Peer {
  /// Null once the node is gone. A client may hold the object for longer.
  Mirror* mirror = nullptr;
  /// Without its children.
  SemanticNode node{};
  /// text_of(node), as valid UTF-8.
  std::string text{};
  std::string description{};
  /// Holds the text that the last call for it returned.
  mutable std::string key_binding{};
  StateBits states{};
  /// is_partial(node).
  bool partial = false;
  AtkObject* parent = nullptr;
  int index = -1;
  std::vector<AtkObject*> children{};
};

// atk_roles.cpp

AtkRole role_of(const SemanticNode& node, bool in_partial_list);
/// All but the focus and the window's own states.
StateBits states_of(const SemanticNode& node);
/// Which of ATK's optional interfaces a node has.
struct Interfaces {
  bool action = false;
  bool value = false;
  bool text = false;
  bool editable = false;
  bool selection = false;
};
Interfaces interfaces_of(const SemanticNode& node);
/// What the text interface reads.
std::string_view text_of(const SemanticNode& node);

// atk_details.cpp

/// A value that no interface carries, or else what the node's place adds. `node` has its children.
std::string description_of(const SemanticNode& node, AtkObject* parent);
/// Whether a list has rows that are out of view, and so are not among its children.
bool is_partial(const SemanticNode& list);
/// As atk_action_get_keybinding() gives it.
std::string key_binding_of(const Peer& peer);
/// The caller owns these.
AtkAttributeSet* attributes_of(const Peer& peer);
AtkRelationSet* relations_of(const Peer& peer);

// atk_object.cpp

GType object_type(const Interfaces& interfaces);
OwnedObject make_object(GType type, AtkRole role, Mirror& mirror);
/// `object` is an AtkObject from make_object(), as any of its interfaces.
Peer& peer_of(gpointer object);
/// The same, for answering a client: it first brings the tree up to date.
const Peer& read_peer(gpointer object);
/// Has the UI carry the action out on that node. Returns false if it is gone or disabled.
bool act_on(gpointer object, ActionEvent action);
/// In the screen's units, from the corner that `coordinates` names.
AtkRectangle place_on_screen(const Peer& peer, const Rect& rect, AtkCoordType coordinates);

// atk_text.cpp

void fill_text_interface(AtkTextIface& table);
void fill_editable_text_interface(AtkEditableTextIface& table);
/// The bus takes nothing else. Each byte that is NUL or part of no character becomes U+FFFD.
std::string valid_utf8(std::string_view bytes);
/// Tells clients how the text, the caret and the selection differ from `before`.
void announce_text(AtkObject* object, const Peer& before);

}  // namespace zui::detail
