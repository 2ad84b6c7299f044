#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <zui/ui/box.hpp>
#include <zui/ui/cursor.hpp>
#include <zui/ui/semantics.hpp>

namespace zui::detail {

/// A binding may leave the file null.
inline std::string_view file_of(CallSite site) { return site.file != nullptr ? site.file : ""; }
/// "path/main.cpp:12".
inline std::string file_and_line(CallSite site) {
  return std::string(file_of(site)) + ':' + std::to_string(site.line);
}

/// A place in a tree's byte arena.
struct Span {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

enum class Flag : std::uint64_t {
  // Set while declaring.
  Clip = 1ULL << 0U,
  Disabled = 1ULL << 1U,
  Text = 1ULL << 2U,
  Paints = 1ULL << 3U,
  Floats = 1ULL << 4U,
  OwnLayer = 1ULL << 5U,  // Floats on a layer above its parent's.
  Passthrough = 1ULL << 6U,
  ScrollsX = 1ULL << 7U,
  ScrollsY = 1ULL << 8U,
  Measured = 1ULL << 9U,
  Region = 1ULL << 10U,
  Replayed = 1ULL << 11U,  // A region whose nodes were copied from the last tree.
  HasFloats = 1ULL << 12U,
  HeightForWidth = 1ULL << 13U,  // Something in the subtree wraps.
  Zooms = 1ULL << 14U,           // Its zoom differs from its parent's.
  WidthMatters = 1ULL << 32U,    // The width of its content may decide that of some box.
  NeedsLayout = 1ULL << 33U,     // The subtree may reach into view, or be asked for its layout.

  Unmeasured = 1ULL << 37U,   // Its `content` lacks the width of some text; see measure_fully().
  WidthIsRead = 1ULL << 38U,  // By measured().

  Bleeds = 1ULL << 62U,  // It reaches over its parent's padding at the left and the right.
  Window = 1ULL << 50U,  // An OwnLayer box that fills an OS window; see Tree::windows.

  // Set by interact().
  Interactive = 1ULL << 15U,
  Focusable = 1ULL << 16U,
  TabStop = 1ULL << 17U,
  FocusRing = 1ULL << 18U,
  TextInput = 1ULL << 19U,
  Wheel = 1ULL << 20U,
  HasShortcut = 1ULL << 23U,
  FocusGroup = 1ULL << 28U,  // By focus_group().
  Entered = 1ULL << 24U,     // A text field whose edit Enter or Escape has ended.
  Modal = 1ULL << 25U,       // By modal().
  KeepsFocus = 1ULL << 63U,  // A focus trap that takes the keys, but leaves the focus where it is.
  // Set by layout.
  Overflows = 1ULL << 21U,  // Something in the subtree may lie outside the node.
  Frozen = 1ULL << 22U,     // A growing node that has met one of its limits.
  Deferred = 1ULL << 34U,   // It is out of view, and its descendants have no rectangles yet.
  // For identity.
  Keyed = 1ULL << 29U,
  HasLoop = 1ULL << 30U,  // Two of its children come from one call site and have no keys.
  Indexed = 1ULL << 39U,  // Its key is only its index, as that of a virtual list's row may be.
  // Set by hidden_box().
  Hidden = 1ULL << 31U,
  // For text.
  Spans = 1ULL << 26U,  // Their looks follow the text in the arena.
  Secret = 1ULL << 27U,
  Number = 1ULL << 35U,       // Its `text` is a StoredNumber.
  NumberValue = 1ULL << 36U,  // So is its `value`.
  // These two spare a widget a box for its text, which is placed as that box would be.
  Inset = 1ULL << 40U,    // The line is centred within the padding.
  Caption = 1ULL << 41U,  // The line lies in what the left padding has over the right one.
  Wrapped = 1ULL << 42U,  // The height of its `content` is no longer that of unwrapped text.
};

constexpr Flag operator|(Flag a, Flag b) {
  return Flag{static_cast<std::uint64_t>(a) | static_cast<std::uint64_t>(b)};
}
constexpr Flag operator&(Flag a, Flag b) {
  return Flag{static_cast<std::uint64_t>(a) & static_cast<std::uint64_t>(b)};
}
constexpr Flag only_if(bool on, Flag flag) { return on ? flag : Flag{}; }

/// One box. Nodes lie in one array in declaration order, and link by distance rather than by index,
/// so a subtree is a contiguous range that can be copied anywhere.
struct Node {
  [[gnu::always_inline]] Node(Id node_id, const BoxOptions& options, CallSite where)
      : id(node_id),
        site(where),
        width(options.width),
        height(options.height),
        flow(options.flow),
        align_x(options.align_x),
        align_y(options.align_y),
        columns(options.columns),
        gap(options.gap),
        padding(options.padding),
        look(options.look) {}

  /// Whether any of `which` is set.
  bool has(Flag which) const { return (flags & which) != Flag{}; }
  void set(Flag which, bool on = true) { flags = flags | only_if(on, which); }
  void clear(Flag which) { flags = flags & Flag{~static_cast<std::uint64_t>(which)}; }

  /// Null for the root.
  Node* parent() { return to_parent == 0 ? nullptr : this - to_parent; }
  const Node* parent() const { return to_parent == 0 ? nullptr : this - to_parent; }
  /// The parent, unless this node starts a layer: clips and input do not pass between layers.
  const Node* parent_in_layer() const { return has(Flag::OwnLayer) ? nullptr : parent(); }
  /// Whether `other` is this node or lies within it.
  bool contains(const Node* other) const { return other >= this && other < this + span; }

  /// The node's rectangle in the units of a box with another zoom; by default, the window's.
  Rect rect_at(float other_zoom = 1) const {
    const float factor = zoom / other_zoom;
    return {rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
  }

  // The order lets a new node be written in a few wide moves: its options, and then zeros.
  Id id;
  CallSite site;
  Size width;
  Size height;
  Flow flow;
  Align align_x;
  Align align_y;
  std::uint8_t columns;
  float gap;
  Insets padding;
  Look look;
  float zoom = 1;
  std::uint32_t to_parent = 0;
  /// The number of nodes in the subtree, with this one.
  std::uint32_t span = 1;
  Flag flags{};

  /// In window pixels over `zoom`, as are all the node's lengths. Out of view, it is known only
  /// after with_layout() or finish_layout().
  Rect rect{};
  /// What the content takes, with the padding, and the width below which it stops giving way.
  Vec2 content{};
  float min_content_width = 0;

  Color text_color{};
  /// Null for a block of text, a number or an unmeasured line, and in a replayed node, whose line
  /// belonged to an earlier frame.
  const TextLine* line = nullptr;
  Span text{};
  float font_pixels = 0;
  FontId font = FontId::Regular;
  Overflow overflow = Overflow::Ellipsis;

  Role role = Role::None;
  Span name{};
  Span value{};
  std::optional<bool> checked{};
  std::optional<bool> selected{};
  std::optional<bool> expanded{};
  Cursor cursor = Cursor::Arrow;
  /// From allow_wheel(), as bits; see wheel_bits().
  std::uint8_t wheel_room = 0;

  /// Arena offsets of the first PaintRecord and of the Floating, where the flags say there is one.
  std::uint32_t paints = 0;
  std::uint32_t floating = 0;
  /// Where its SemanticDetails end in the arena, or zero.
  std::uint32_t details_end = 0;
  Vec2 scroll{};
  /// While it is open, where its children's entries in TreeBuilder::site_counts_ start. With
  /// Flag::Deferred, how many nodes from this one on are out of view, in whole siblings.
  std::uint32_t bookmark = 0;
};

/// Calls `visit` for each child of `parent`.
template <class N, class Visit>
void for_each_child(N& parent, Visit visit) {
  N* const end = &parent + parent.span;
  for (N* child = &parent + 1; child != end; child += child->span) visit(*child);
}

/// `node` or the nearest box around it, on its layer, that has `flag`.
inline const Node* nearest_with(const Node* node, Flag flag) {
  while (node != nullptr && !node->has(flag)) node = node->parent_in_layer();
  return node;
}

}  // namespace zui::detail
