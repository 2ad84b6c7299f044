#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <zui/ui/box.hpp>
#include <zui/ui/ui.hpp>

#include "core/state_store.hpp"
#include "core/stopwatch.hpp"
#include "core/tree.hpp"
#include "input/drag_session.hpp"
#include "input/router.hpp"
#include "paint/contours.hpp"

namespace zui {
class Clipboard;
struct FrameInput;
}  // namespace zui

namespace zui::detail {

struct Outbox;

/// What a pass asked of the frames to come. Only the last pass's requests count.
struct PassRequests {
  std::optional<CallSite> pass{};
  std::optional<CallSite> frame{};
  std::optional<Seconds> deadline{};
  CallSite deadline_site{};
  std::optional<Rect> caret{};
  /// Boxes that left their input to the host, while they had the pointer and the keyboard.
  Id host_pointer = Id::None;
  Id host_keyboard = Id::None;
};

/// How often a call site has declared a box in the parent that is open.
struct SiteCount {
  std::uint64_t site = 0;
  std::uint64_t count = 0;
};

/// The whole of a context, behind the narrow Ui that widgets see.
class Core final : public Ui {
 public:
  explicit Core(std::shared_ptr<TextEngine> engine);
  ~Core();

  using Ui::configure;
  using Ui::set_assisted;

  Node& current() { return *open; }
  const Node& current() const { return *open; }
  std::uint32_t current_index() const { return tree.index_of(*open); }
  /// The current box in the tree before, or null.
  const Node* current_as_shown() const { return shown.find(tree.ref(&current())); }
  /// Makes scale() that of `node`.
  void use_zoom_of(const Node& node) { set_scale(window_scale * node.zoom); }
  /// Lets `count` more nodes be added to the tree without moving it.
  void make_room(std::size_t count);
  /// Stops the open retained regions from being replayed next time.
  void forbid_replay();
  SizedFont sized(FontId font, float size) const {
    return {font, (size > 0 ? size : theme().font_size) * scale()};
  }

  /// The inspector shares it, as both draw from one atlas.
  std::shared_ptr<TextEngine> text_owner;
  TextEngine& text;
  /// The tree being declared, and the last finished one.
  Tree tree;
  Tree shown;
  Router router;
  std::shared_ptr<Clipboard> clipboard;
  std::unique_ptr<Outbox> outbox;
  StateStore states;
  Stopwatch stopwatch;
  std::optional<DragSession> drag;
  PathScratch path_scratch;

  // While declaring.
  /// The innermost open box. Whatever adds nodes calls make_room() first, which keeps it valid.
  Node* open = nullptr;
  std::vector<SiteCount> site_counts;
  IdIndex keyed;
  std::vector<std::uint32_t> open_regions;
  /// The pointer's path in the units of a zoomed box.
  std::vector<PointerSample> zoomed_path;
  /// The fonts of the text at hand, here so that their memory is reused.
  std::vector<FontRun> font_runs;
  PassRequests requests;
  bool commands_were_read = false;

  Theme next_theme;
  /// scale() without any zoom.
  float window_scale = 1;
  bool check_retained = false;
  /// Rises when something changes that any retained region may have read.
  std::uint64_t epoch = 0;
};

inline Core& core(Ui& ui) { return static_cast<Core&>(ui); }
inline const Core& core(const Ui& ui) { return static_cast<const Core&>(ui); }

/// A whole frame, once the text engine has begun it. The result is in the outbox.
void run_passes(Core& self, const FrameInput& input, FunctionRef<void(Ui&)> body);

/// The ID that the next box gets. Call it once for each box.
Id next_id(Core& self, BoxKey key, CallSite site);
/// Empties the tree, and opens the box of the whole window.
void open_root(Core& self, Id id, Vec2 size);
/// Adds a box with that ID and makes it the current one.
void open_node(Core& self, Id id, const BoxOptions& options, Flow flow, CallSite site);

}  // namespace zui::detail
