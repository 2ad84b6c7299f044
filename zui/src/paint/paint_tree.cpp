#include "paint/paint_tree.hpp"

#include <cmath>

#include "core/core.hpp"
#include "core/outbox.hpp"
#include "paint/quad_writer.hpp"
#include "paint/text.hpp"
#include "paint/tracer.hpp"

namespace zui::detail {
namespace {

/// A frame is painted by the untraced one, which pays nothing for the other.
template <bool Traced>
class TreePainter {
 public:
  TreePainter(Core& self, DrawList& list, Tracer* tracer = nullptr)
      : self_(self), tree_(self.shown), writer_(list), tracer_(tracer) {
    if constexpr (Traced) writer_.texts = &tracer->texts();
    use_zoom_of(tree_.nodes.front());
  }

  void paint_all() {
    paint_layer(tree_.nodes.front());
    for (const std::uint32_t index : tree_.layers) paint_layer(tree_.nodes[index]);
    writer_.finish();
  }

 private:
  void use_zoom_of(const Node& node) {
    self_.use_zoom_of(node);
    scale_ = self_.scale();
    hairline_ = std::max(1.0F, std::floor(scale_ + 0.25F));
  }

  void credit(const Node& node) {
    if constexpr (Traced) tracer_->credit(node, writer_.quad_count());
  }

  void paint_layer(const Node& root) {
    writer_.dimmed = false;
    if (root.has(Flag::OwnLayer) && root.look.background.a == 255) {
      const Rect below{root.rect.x, root.rect.y + 4, root.rect.width, root.rect.height};
      Painter(self_, writer_, root.rect).shadow(below, self_.theme().shadow, root.look.radius, 12);
      credit(root);
    }
    paint(root);
    use_zoom_of(tree_.nodes.front());
    paint_focus_ring(root);
  }

  // Last on its layer, so that neither the box's content nor a neighbour covers it.
  void paint_focus_ring(const Node& layer) {
    if (!self_.router.focus_visible()) return;
    const Node* focused = tree_.find(self_.router.focus());
    if (focused == nullptr || !focused->has(Flag::FocusRing)) return;
    const Node* own_layer = nearest_with(focused, Flag::OwnLayer);
    if ((own_layer != nullptr ? own_layer : &tree_.nodes.front()) != &layer) return;
    writer_.dimmed = false;
    Painter painter(self_, writer_, focused->rect);
    painter.clip(clip_around(tree_, *focused), [&] {
      painter.outline(focused->rect_at(), {self_.theme().focus_ring, 2},
                      focused->look.radius * focused->zoom);
    });
    credit(*focused);
  }

  void paint(const Node& node) {
    if (!node.has(Flag::Zooms)) return paint_if_visible(node);
    use_zoom_of(node);
    paint_if_visible(node);
    use_zoom_of(*node.parent());
  }

  void paint_if_visible(const Node& node) {
    const PixelRect pixels = to_pixels(node.rect, scale_);
    const PixelRect& clip = writer_.clip;
    const bool outside = pixels.x > clip.right() || pixels.right() < clip.x ||
                         pixels.y > clip.bottom() || pixels.bottom() < clip.y;
    if (outside && (node.has(Flag::Clip) || !node.has(Flag::Overflows))) {
      if constexpr (Traced) trace_unseen(node, pixels);
      return;
    }
    if (!Traced && node.has(Flag::Region)) return paint_region(node, pixels);
    paint_box(node, pixels);
  }

  // It adds no quad, but its text may be out of view because it is cut off.
  void trace_unseen(const Node& node, const PixelRect& pixels) {
    const PixelRect outer = std::exchange(writer_.clip, {pixels.x, pixels.y, 0, 0});
    paint_box(node, pixels);
    writer_.clip = outer;
  }

  void paint_box(const Node& node, const PixelRect& pixels) {
    writer_.dimmed = node.has(Flag::Disabled);
    writer_.box(pixels, node.look.background, node.look.radius * scale_);
    writer_.box(pixels, node.look.border, node.look.radius * scale_, hairline_);
    if (!node.has(Flag::Clip)) return paint_content(node, pixels);
    const PixelRect outer = std::exchange(writer_.clip, writer_.clip.intersect(pixels));
    paint_content(node, pixels);
    writer_.clip = outer;
  }

  [[gnu::always_inline]] void paint_content(const Node& node, const PixelRect& pixels) {
    if (node.has(Flag::Paints)) run_paints(node);
    credit(node);
    if (node.has(Flag::Text)) paint_text(self_, writer_, node, pixels, scale_);
    if constexpr (Traced) tracer_->credit_text(node, writer_.quad_count());
    if (node.span > 1) paint_children(node);
  }

  void paint_children(const Node& node) {
    for_each_child(node, [&](const Node& child) {
      if (!child.has(Flag::OwnLayer)) paint(child);
    });
  }

  [[gnu::noinline]] void run_paints(const Node& node) {
    Painter painter(self_, writer_, node.rect);
    for (std::uint32_t offset = node.paints;;) {
      const auto record = tree_.bytes.read<PaintRecord>(offset);
      const char* closure = tree_.bytes.view({offset, 0}).data() + sizeof(PaintRecord);
      record.call(painter, reinterpret_cast<const std::byte*>(closure));
      if (record.to_next == 0) break;
      offset += static_cast<std::uint32_t>(record.to_next);
    }
  }

  // A replayed region that has not moved takes its quads from the last draw list.
  [[gnu::noinline]] void paint_region(const Node& node, const PixelRect& pixels) {
    const Outbox& outbox = *self_.outbox;
    Region::Painted& painted = tree_.region_of(node).painted;
    const std::uint64_t atlas = self_.text.atlas_generation();
    const std::uint32_t quads = writer_.quad_count();
    const std::uint32_t shapes = writer_.shape_count();
    const std::uint32_t images = writer_.images_drawn();
    const bool reusable = painted.serial == outbox.paint_serial - 1 &&
                          painted.atlas_generation == atlas && painted.rect == node.rect &&
                          painted.clip == writer_.clip;
    if (reusable && !self_.check_retained) {
      writer_.copy(outbox.previous, painted.quads, painted.shapes);
    } else {
      paint_box(node, pixels);
      if (reusable && !writer_.repeats(outbox.previous, painted.quads, quads)) {
        self_.diagnose(stale_region_message, node.site);
      }
    }
    painted = {.serial = images == writer_.images_drawn() ? outbox.paint_serial : 0,
               .atlas_generation = atlas,
               .rect = node.rect,
               .clip = writer_.clip,
               .quads = {quads, writer_.quad_count()},
               .shapes = {shapes, writer_.shape_count()}};
  }

  Core& self_;
  Tree& tree_;
  QuadWriter writer_;
  Tracer* tracer_;
  float scale_ = 1;
  float hairline_ = 1;
};

}  // namespace

void paint_tree(Core& self, PixelVec size) {
  Outbox& outbox = *self.outbox;
  DrawList& list = outbox.output.frame.ui;
  // Only retained regions read the last list; without them, one list stays warmer in the cache.
  if (!self.shown.regions.empty()) std::swap(list, outbox.previous);
  ++outbox.paint_serial;
  list.size = size;
  list.background = self.theme().window;
  TreePainter<false>(self, list).paint_all();
}

FrameTrace trace_tree(Core& self) {
  const DrawList& painted = self.outbox->output.frame.ui;
  FrameTrace trace{.list = {.size = painted.size, .background = painted.background}};
  if (self.shown.nodes.empty()) return trace;
  Tracer tracer(self.shown, self.window_scale, trace);
  TreePainter<true>(self, trace.list, &tracer).paint_all();
  tracer.find_undescribed();
  return trace;
}

}  // namespace zui::detail
