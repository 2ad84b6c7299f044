#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <zui/ui/context.hpp>

#include "frame/drag_session.hpp"
#include "frame/edit_tracker.hpp"
#include "frame/focus_reveal.hpp"
#include "frame/frame_clock.hpp"
#include "frame/identity.hpp"
#include "frame/misuse.hpp"
#include "frame/stopwatch.hpp"
#include "frame/windows.hpp"
#include "input/router.hpp"
#include "paint/paint_tree.hpp"
#include "paint/texture_queue.hpp"
#include "tree/builder.hpp"
#include "tree/state_store.hpp"
#include "tree/text.hpp"

namespace zui::detail {

inline constexpr std::string_view stale_region_message =
    "a retained region changed while its version did not, so its replay would be wrong";

/// What a pass asked of the frames to come. A later pass replaces it.
struct PassRequests {
  std::optional<CallSite> pass{};
  /// See request_refresh().
  std::optional<CallSite> refresh{};
  std::optional<CallSite> frame{};
  std::optional<Seconds> deadline{};
  CallSite deadline_site{};
  std::optional<Rect> caret{};
  /// Boxes that left their input to the host, while they had the pointer and the keyboard.
  Id host_pointer = Id::None;
  Id host_keyboard = Id::None;
};

/// A pick on its way. The renderer sees `sent_as`, since two viewports may choose the same ID.
struct PendingPick {
  Id owner = Id::None;
  RequestId asked_as{};
  RequestId sent_as{};
  std::optional<PickResult> result{};
};

/// Of the tooltips under the pointer, only that of the innermost widget is shown.
struct TooltipChoice {
  Id last_pass = Id::None;
  Id best = Id::None;
  /// The index of the widget that `best` describes.
  std::uint32_t widget = 0;
  /// `best` is due, but was held back since it was not the choice of the last pass.
  bool held_back = false;

  /// Returns whether another pass is needed.
  bool end_pass() {
    last_pass = std::exchange(best, Id::None);
    widget = 0;
    return std::exchange(held_back, false);
  }
};

/// The state of a property_grid(), which sets the width of the labels within it.
struct LabelColumn {
  float width = 0;
  float longest = 0;
};

/// The whole of one UI, behind the narrow Ui that widgets see.
class Core final : public Ui, public TreeBuilder {
 public:
  explicit Core(const ContextOptions& options);
  /// A second UI in the window of `base`, with the same fonts, clipboard and textures.
  explicit Core(const Core* base);
  ~Core();

  using Ui::configure;
  using Ui::repeats_in_part;
  using Ui::set_assisted;
  using Ui::set_dt;
  using Ui::set_first_pass;
  using Ui::set_window_size;
  using Ui::use_theme;

  /// The current box in the tree before, or null.
  const Node* current_as_shown() const { return shown.find(tree.ref(&current())); }
  /// Whether the box in the current one's place was out of view in the tree before. It is a guess
  /// at what work can be put off, and no result may depend on it.
  bool was_out_of_view() {
    const std::uint32_t index = current_index();
    while (index >= out_of_view->end) ++out_of_view;
    return index >= out_of_view->begin;
  }
  /// Makes scale() that of `node`.
  void use_zoom_of(const Node& node) { set_scale(window_scale * node.zoom); }
  /// Stops the open retained regions from being replayed next time.
  void forbid_replay();
  /// In the current box's units.
  float line_height(SizedFont font) {
    if (font != last_line_.font || scale() != last_line_.scale) [[unlikely]] {
      last_line_ = {font, scale(), static_cast<float>(text.metrics(font).line_height) / scale()};
    }
    return last_line_.height;
  }
  /// Works out all that the frame left undone in `shown`, for a tool that reads every node.
  void complete_shown();
  /// For painting an OS window of `shown`.
  PaintContext paint_context(Id window = Id::None);

  std::shared_ptr<TextEngine> text_owner;
  TextEngine& text = *text_owner;
  std::shared_ptr<Clipboard> clipboard;
  std::shared_ptr<TextureQueue> textures;
  /// The last finished tree. `tree` is the one being declared.
  Tree shown;
  Router router;
  FrameOutput output;
  /// Those of all frames so far.
  std::vector<Diagnostic> past_diagnostics;
  std::vector<PickRequest> unsent_picks;
  std::vector<PendingPick> picks;
  std::uint64_t last_request = 0;
  StateStore states;
  Identity identity;
  EditTracker edits;
  FocusReveal reveal;
  Stopwatch stopwatch;
  FrameClock clock;
  /// This frame took one pass for a stream of input, and leaves the second to the next frame.
  bool streaming = false;
  std::optional<DragSession> drag;
  Windows windows;
  PaintCache paint_cache;
  PathScratch path_scratch;

  // While declaring.
  std::vector<std::uint32_t> open_regions;
  /// The first range of `shown` that the declaration has not passed.
  const Range* out_of_view = &no_nodes;
  /// That of the innermost property_grid(), or null.
  LabelColumn* label_column = nullptr;
  IconTexts icons;
  /// The pointer's path in the units of a zoomed box.
  std::vector<PointerSample> zoomed_path;
  PassRequests requests;
  bool commands_were_read = false;
  std::uint64_t commands_hash = 0;
  /// That of the innermost with_theme(), or null.
  std::shared_ptr<const ScopedTheme> scoped_theme;
  MisuseChecks misuse;
  TooltipChoice tooltip;

  Theme next_theme;
  /// scale() without any zoom: that of the current box's OS window.
  float window_scale = 1;
  /// Rises when something changes that any retained region may have read.
  std::uint64_t epoch = 0;

 private:
  struct LineHeight {
    SizedFont font{};
    float scale = 0;
    float height = 0;
  };
  LineHeight last_line_;
};

inline Core& core(Ui& ui) { return static_cast<Core&>(ui); }
inline const Core& core(const Ui& ui) { return static_cast<const Core&>(ui); }

/// A whole frame, once the text engine has begun it. The result is in `self.output`.
void run_passes(Core& self, const FrameInput& input, FunctionRef<void(Ui&)> body);
/// Ends a pass of the drag, if there is one: shows its label, and picks its target or finishes it.
void advance_drag(Core& self);

}  // namespace zui::detail
