#include "frame/windows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/core.hpp"
#include "tree/pixels.hpp"

namespace zui::detail {
namespace {

/// Makes the current box a WindowRoot, and its window the current one for as long as it lives.
class InWindow {
 public:
  InWindow(Core& self, const OpenWindow& window, Layer layer)
      : self_(self),
        outer_(std::exchange(self.windows.current, window.id)),
        outer_size_(self.window_size()),
        outer_scale_(std::exchange(self.window_scale, window.scale)) {
    const Vec2 size = window.logical_size();
    set_floating(self, {.layer = layer, .on_window = true, .passthrough = layer != Layer::Inline});
    Node& root = self.current();
    root.set(Flag::Window | Flag::OwnLayer | Flag::Clip | Flag::Zooms | Flag::NeedsLayout);
    root.zoom = 1;
    root.width = size.x;
    root.height = size.y;
    root.rect = {0, 0, size.x, size.y};
    self.tree.windows.push_back({self.current_index(), window.id, window.scale});
    self.set_window_size(size);
    self.use_zoom_of(root);
  }
  InWindow(const InWindow&) = delete;
  InWindow& operator=(const InWindow&) = delete;
  // Closing the root restores scale(), as for any box that zooms.
  ~InWindow() {
    self_.windows.current = outer_;
    self_.window_scale = outer_scale_;
    self_.set_window_size(outer_size_);
  }

 private:
  Core& self_;
  Id outer_;
  Vec2 outer_size_;
  float outer_scale_;
};

/// Stands for a window in the frame that asks the host to open it.
OpenWindow expected(const WindowOutput& window, float scale) {
  return {window.id, to_pixel(window.placement.size * scale), scale};
}

/// Says where the input has gone, for a user who may not see that window.
void point_to_modal(Core& self, std::string_view title) {
  const Theme& theme = self.theme();
  const std::string text = "\u201C" + std::string(title) + "\u201D is open in another window";
  box(self,
      {.width = fit().at_most(std::max(0.0F, self.window_size().x - 2 * theme.panel_padding)),
       .padding = theme.panel_padding,
       .look = {theme.popup, theme.line, theme.panel_radius}},
      [&] {
        set_floating(self, {.anchor = {0.5F, 0.5F}, .pivot = {0.5F, 0.5F}});
        set_text(self, text, {.overflow = Overflow::Wrap});
        semantics(self, {.role = Role::Label, .name = text});
      });
}

/// Whether a window would be in the way of the main one's modal, or cover its open menu or popup.
bool hides_dialog(const Core& self, const OpenWindow* window) {
  const Tree& tree = self.shown;
  const Node* modal = top_modal(tree);
  if (modal != nullptr && tree.window_of(*modal) == Id::None) return true;
  const Node* trap = tree.focus_trap();
  if (window == nullptr || trap == nullptr || tree.window_of(*trap) != Id::None) return false;
  const OpenWindow& main = self.router.windows.main();
  const std::optional<Vec2d> corner = translate(*window, main, {});
  if (!corner) return false;
  constexpr float title_bar = 40;
  const Vec2 at = corner->as<float>();
  const Vec2 size = window->size.as<float>() * (1 / main.scale);
  const Rect covered{at.x, at.y - title_bar, size.x, size.y + title_bar};
  // A submenu is a layer of its own.
  return std::ranges::any_of(tree.layers, [&](std::uint32_t layer) {
    const Node& node = tree.nodes[layer];
    return trap->contains(&node) && !node.rect_at().intersect(covered).empty();
  });
}

/// Moves each of `items` that belongs to one of `windows` to that one's `list`, in their order.
template <class Item, class WindowOf>
void hand_over(std::vector<Item>& items, std::vector<WindowOutput>& windows,
               std::vector<Item> Frame::* list, WindowOf window_of) {
  for (Item& item : std::exchange(items, {})) {
    const auto window = std::ranges::find(windows, window_of(item), &WindowOutput::id);
    (window != windows.end() ? window->frame.*list : items).push_back(std::move(item));
  }
}

}  // namespace

Id window_id(Ui& ui, BoxKey key) {
  return core(ui).identity.resolve(core(ui), core(ui).id_from_key(key));
}

bool declare_window(Ui& ui, BoxKey key, WindowOutput window, FunctionRef<void()> body,
                    CallSite site) {
  Core& self = core(ui);
  const OpenBox root(ui, {.key = key}, Flow::Column, site);
  const Id id = window.id = ui.id();
  const OpenWindow* open = self.router.windows.find(id);
  const InWindow within(self, open != nullptr ? *open : expected(window, self.window_scale),
                        Layer::Inline);
  semantics(ui, {.role = Role::Window, .name = window.title});
  self.windows.declared.push_back(std::move(window));
  body();
  return self.router.pass_input.closed == id;
}

void over_window(Ui& ui, Id window, FunctionRef<void()> body, CallSite site) {
  Core& self = core(ui);
  const OpenWindow* open = self.router.windows.find(window);
  if (window == self.windows.current || open == nullptr) return body();
  const OpenBox root(ui, {}, Flow::Column, site);
  const InWindow within(self, *open, Layer::Tooltip);
  body();
}

void box_as_child_of(Ui& ui, Id parent, const BoxOptions& options, FunctionRef<void()> body,
                     CallSite site) {
  const OpenBox open(ui, options, options.flow, site);
  core(ui).current().id = Id{combine(static_cast<std::uint64_t>(parent), options.key.hash())};
  body();
}

std::optional<PixelVec> desktop_position(const Ui& ui, Id window, Vec2 point) {
  const OpenWindow* open = core(ui).router.windows.find(window);
  if (open == nullptr || !open->position) return std::nullopt;
  return *open->position + to_pixel(point * open->scale);
}

bool follow_host(Core& self, const FrameInput& input) {
  if (std::exchange(self.windows.can_open, input.can_open_windows) != input.can_open_windows) {
    ++self.epoch;
  }
  WindowStack& stack = self.router.windows;
  bool changed = stack.remove_closed(
      [&](Id id) { return std::ranges::count(input.windows, id, &WindowInput::id) != 0; });
  changed |= stack.update(Id::None, input.size, input.scale, input.position, false);
  for (const auto& [id, size, scale, position, maximized] : input.windows) {
    if (id != Id::None) changed |= stack.update(id, size, scale, position, maximized);
  }
  return changed;
}

void dim_blocked_windows(Core& self) {
  const auto shows_modal = [&](Id window) {
    return std::ranges::any_of(self.tree.focus_traps, [&](const FocusTrap& trap) {
      const Node& node = self.tree.nodes[trap.node];
      return node.has(Flag::Modal) && self.tree.window_of(node) == window;
    });
  };
  const Node* modal = top_modal(self.tree);
  if (modal == nullptr) return;
  // A window with no position is minimised, or is on Wayland and cannot come to the front.
  const OpenWindow* asking = self.router.windows.find(self.tree.window_of(*modal));
  const bool may_be_hidden = asking != nullptr && !asking->position;
  const std::string title(may_be_hidden ? self.tree.bytes.view(modal->name) : "");
  const auto dim = [&](Id window) {
    if (shows_modal(window)) return;
    over_window(self, window, [&] {
      box(self, {.width = grow(), .height = grow(), .look = {.background = modal_backdrop}}, [&] {
        set_floating(self, {.layer = Layer::Popup, .on_window = true, .passthrough = true});
        if (may_be_hidden) point_to_modal(self, title);
      });
    });
  };
  dim(Id::None);
  for (const WindowOutput& window : self.windows.declared) dim(window.id);
}

void put_out_windows(Core& self) {
  Windows& windows = self.windows;
  FrameOutput& output = self.output;
  std::vector<WindowOutput> before = std::exchange(output.windows, std::move(windows.declared));
  std::vector<PaintCache> caches = std::exchange(windows.caches, {});
  windows.waits_for_host = false;
  for (WindowOutput& window : output.windows) {
    PaintCache& cache = windows.caches.emplace_back();
    if (const auto last = std::ranges::find(before, window.id, &WindowOutput::id);
        last != before.end()) {
      cache = std::move(caches[static_cast<std::size_t>(last - before.begin())]);
      window.frame.ui = std::move(last->frame.ui);
      windows.waits_for_host |= window.placement_version != last->placement_version;
    } else {
      // A retained region that comes from another window must not take that one's serial for this.
      cache.serial = ++windows.caches_made << 40U;
      cache.check = self.paint_cache.check;
      windows.waits_for_host = true;
    }
    const OpenWindow* open = self.router.windows.find(window.id);
    window.above_main = !hides_dialog(self, open);
    const PaintContext context = self.paint_context(window.id);
    paint_tree(context, open != nullptr ? open->size : expected(window, context.window_scale).size,
               cache, window.frame.ui);
    window.frame.ui.glyph_atlas = self.textures->own(TextureId::GlyphAtlas);
    window.frame.ui.color_glyph_atlas = self.textures->own(TextureId::ColorGlyphAtlas);
    for (const CallSite site : cache.stale) self.diagnose(stale_region_message, site);
  }

  hand_over(output.frame.views, output.windows, &Frame::views,
            [at = windows.views.begin()](const SceneView& /*view*/) mutable { return *at++; });
  hand_over(self.unsent_picks, output.windows, &Frame::picks, [&](const PickRequest& request) {
    const auto pick = std::ranges::find(self.picks, request.id, &PendingPick::sent_as);
    const Node* owner = pick != self.picks.end() ? self.shown.find(pick->owner) : nullptr;
    return owner != nullptr ? self.shown.window_of(*owner) : Id::None;
  });
}

}  // namespace zui::detail
