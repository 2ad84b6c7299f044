#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <zui/ui/commands.hpp>
#include <zui/ui/state.hpp>

#include "tree/node_array.hpp"

namespace zui::detail {

/// The text and other loose bytes of one tree. It keeps its memory when cleared.
class Arena {
 public:
  std::uint32_t size() const { return size_; }
  void clear() { size_ = 0; }

  [[gnu::always_inline]] Span add(std::string_view bytes) {
    if (bytes.size() > capacity_ - size_) [[unlikely]]
      grow(bytes.size());
    const Span span{size_, static_cast<std::uint32_t>(bytes.size())};
    size_ += span.size;
    copy_bytes(storage_.data() + span.offset, bytes);
    return span;
  }
  std::string_view view(Span span) const { return {storage_.data() + span.offset, span.size}; }

  template <class T>
  [[gnu::always_inline]] std::uint32_t add_value(const T& value) {
    return add({reinterpret_cast<const char*>(&value), sizeof(T)}).offset;
  }
  /// Like add_value() for a struct of these members. One that was just put together in memory would
  /// stall the processor when it is copied.
  template <class T, class... Members>
  [[gnu::always_inline]] std::uint32_t add_members(Members... members) {
    static_assert((... + sizeof(Members)) == sizeof(T) && requires { T{members...}; });
    if (sizeof(T) > capacity_ - size_) [[unlikely]]
      grow(sizeof(T));
    const std::uint32_t offset = std::exchange(size_, size_ + std::uint32_t{sizeof(T)});
    char* to = storage_.data() + offset;
    (...,
     (std::memcpy(to, static_cast<const void*>(&members), sizeof(members)), to += sizeof(members)));
    return offset;
  }
  template <class T>
  T read(std::uint32_t offset) const {
    std::array<char, sizeof(T)> bytes;
    std::memcpy(bytes.data(), storage_.data() + offset, sizeof(T));
    return std::bit_cast<T>(bytes);
  }
  template <class T>
  void write(std::uint32_t offset, const T& value) {
    std::memcpy(storage_.data() + offset, &value, sizeof(T));
  }

 private:
  void grow(std::size_t extra);

  // Names and values are mostly a few bytes, which two overlapping moves copy faster than a call.
  [[gnu::always_inline]] static void copy_bytes(char* to, std::string_view bytes) {
    const std::size_t size = bytes.size();
    const auto both_ends = [&]<std::size_t Width>() {
      std::memcpy(to, bytes.data(), Width);
      std::memcpy(to + size - Width, bytes.data() + size - Width, Width);
    };
    if (size < 4) {
      if (size == 0) return;
      both_ends.operator()<1>();
      to[size / 2] = bytes[size / 2];
    } else if (size < 8) {
      both_ends.operator()<4>();
    } else if (size <= 16) {
      both_ends.operator()<8>();
    } else {
      std::memcpy(to, bytes.data(), size);
    }
  }

  std::vector<char> storage_;
  std::uint32_t capacity_ = 0;
  std::uint32_t size_ = 0;
};

struct CommandRecord {
  /// With an empty name: the real one is in the arena.
  Command command{};
  Span name{};
  std::uint32_t node = 0;
  /// Tells it from the box's other commands.
  std::uint64_t identity = 0;
  CallSite site{};
};

/// A half-open range of one of a tree's or a draw list's arrays.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// Lies past any index.
inline constexpr Range no_nodes{UINT32_MAX, UINT32_MAX};

/// The theme of a with_theme(). The trees that use it keep it alive.
struct ScopedTheme final : StateBase {
  explicit ScopedTheme(const Theme& used) : theme(used) {}
  Theme theme;
};

/// The nodes that one with_theme() declared.
struct ThemeRange {
  Range nodes{};
  const Theme* theme = nullptr;
};

/// What a retained region needs for its replay.
struct Region {
  /// Where its quads went in the draw list with that serial number, and what they depended on.
  struct Painted {
    std::uint64_t serial = 0;
    std::uint64_t atlas_generation = 0;
    Rect rect{};
    PixelRect clip{};
    Range quads{};
    Range shapes{};
  };

  std::uint32_t node = 0;
  std::uint64_t version = 0;
  std::uint64_t epoch = 0;
  BoxOptions options{};
  float parent_zoom = 1;
  float window_scale = 1;
  /// That of the with_theme() around it, or null.
  const Theme* theme = nullptr;
  /// False when the body did something that a copy of its nodes would not repeat.
  bool replayable = true;
  std::optional<Seconds> deadline{};
  Range bytes{};
  Range commands{};
  Range keep_alive{};
  /// In a replay, the rectangle that the copied nodes were laid out in.
  Rect laid_out{};
  /// The serial number of the tree that it was replayed from, if its nodes are the same there.
  std::uint64_t twin = 0;
  Painted painted{};
};

struct FocusTrap {
  std::uint32_t node = 0;
  Id also = Id::None;
};

/// A box with Flag::Window. What it holds is laid out from the corner of that OS window, at that
/// window's scale. A window's own root has the window's ID; any other lies over that one.
struct WindowRoot {
  std::uint32_t node = 0;
  /// Id::None is the main window.
  Id window = Id::None;
  float scale = 1;
};

/// An ID with the index at which it was last found, which is usually still right.
struct NodeRef {
  Id id = Id::None;
  mutable std::uint32_t hint = 0;
};

/// An open-addressed map from IDs to node indices that keeps its memory when cleared.
class IdIndex {
 public:
  void clear();
  /// Returns the index that `id` already had, if any, and then leaves it.
  std::optional<std::uint32_t> insert(Id id, std::uint32_t index);
  std::optional<std::uint32_t> find(Id id) const;
  bool empty() const { return count_ == 0; }

 private:
  struct Slot {
    Id id = Id::None;
    std::uint32_t index = 0;
  };
  std::size_t slot_of(Id id) const;

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

/// Everything that one pass declared.
class Tree {
 public:
  NodeArray nodes;
  /// Tells one declaration from the next.
  std::uint64_t serial = 0;
  /// That of the tree whose nodes lie in memory past the end of `nodes`, or zero.
  std::uint64_t overwrites = 0;
  Arena bytes;
  std::vector<CommandRecord> commands;
  std::vector<std::shared_ptr<const StateBase>> keep_alive;
  /// By rising node index.
  std::vector<Region> regions;
  /// By rising first node, with an outer one before those within it.
  std::vector<ThemeRange> themes;
  /// In a finished tree, in the order in which they opened.
  std::vector<FocusTrap> focus_traps;
  /// By rising node index. It is empty in a program with one OS window.
  std::vector<WindowRoot> windows;
  /// Filled by layout: the roots of the upper layers, back to front, and the measured nodes.
  std::vector<std::uint32_t> layers;
  std::vector<std::uint32_t> measured;
  /// Filled by layout too: the nodes that are out of view, in rising order, and then `no_nodes`.
  std::vector<Range> out_of_view{no_nodes};
  /// Scratch memory for a TextBlock, so that a steady frame allocates none.
  mutable std::vector<FontRun> font_runs;

  void clear();
  std::uint32_t index_of(const Node& node) const {
    return static_cast<std::uint32_t>(&node - nodes.data());
  }
  NodeRef ref(const Node* node) const {
    return node != nullptr ? NodeRef{node->id, index_of(*node)} : NodeRef{};
  }
  /// Only for a finished tree. Null when it has no such node.
  const Node* find(const NodeRef& ref) const {
    if (ref.id == Id::None) return nullptr;
    return ref.hint < nodes.size() && nodes[ref.hint].id == ref.id ? &nodes[ref.hint] : search(ref);
  }
  const Node* find(Id id) const { return find(NodeRef{id}); }
  /// The theme that `node` was declared in.
  const Theme& theme_of(const Node& node, const Theme& window) const;
  /// `node` or the nearest box around it that fills an OS window.
  const Node& root_of(const Node& node) const {
    const WindowRoot* root = windows.empty() ? nullptr : root_around(node);
    return nodes[root != nullptr ? root->node : 0];
  }
  /// The OS window that shows `node`.
  Id window_of(const Node& node) const {
    const WindowRoot* root = windows.empty() ? nullptr : root_around(node);
    return root != nullptr ? root->window : Id::None;
  }
  /// That window's scale, or `otherwise` for a node that is in no WindowRoot.
  float scale_of(const Node& node, float otherwise) const {
    const WindowRoot* root = windows.empty() ? nullptr : root_around(node);
    return root != nullptr ? root->scale : otherwise;
  }
  /// The root of an OS window, or null.
  const Node* find_window(Id window) const;
  /// For a node with Flag::Region.
  Region& region_of(const Node& node);
  SemanticDetails details_of(const Node& node) const {
    constexpr std::uint32_t size = sizeof(SemanticDetails);
    return node.details_end != 0 ? bytes.read<SemanticDetails>(node.details_end - size)
                                 : SemanticDetails{};
  }
  /// The popup or modal that input is kept within, if any.
  const Node* focus_trap() const {
    return focus_traps.empty() ? nullptr : &nodes[focus_traps.back().node];
  }

 private:
  const WindowRoot* root_around(const Node& node) const;
  const Node* search(const NodeRef& ref) const;
  std::optional<std::uint32_t> look_up(Id id) const;

  mutable IdIndex index_;
  mutable int searches_ = 0;
  /// Hints by the low bits of IDs, for callers that keep none. They outlive clear().
  mutable std::array<std::uint32_t, 64> hints_{};
};

/// What the clips of its ancestors, and the window, leave visible around `node`, in window
/// pixels.
Rect clip_around(const Tree& tree, const Node& node);

}  // namespace zui::detail
