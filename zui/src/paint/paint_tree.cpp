#include "paint/paint_tree.hpp"

#include <cmath>
#include <utility>

#include "paint/quad_writer.hpp"
#include "paint/text.hpp"
#include "paint/tracer.hpp"

namespace zui::detail {
namespace {

/// A frame is painted by the untraced one, which pays nothing for the other.
template <bool Traced>
class TreePainter {
 public:
  TreePainter(const PaintContext& context, DrawList& list, PaintCache* cache, Tracer* tracer)
      : context_(context), tree_(context.tree), writer_(list), cache_(cache), tracer_(tracer) {
    if constexpr (Traced) writer_.texts = &tracer->texts();
    use_zoom_of(tree_.nodes.front());
  }

  void paint_all() {
    if (context_.window == Id::None) paint_layer(tree_.nodes.front());
    for (const std::uint32_t index : tree_.layers) {
      if (tree_.window_of(tree_.nodes[index]) == context_.window) paint_layer(tree_.nodes[index]);
    }
    writer_.finish();
  }

 private:
  void use_zoom_of(const Node& node) {
    scale_ = context_.window_scale * node.zoom;
    hairline_ = std::max(1.0F, std::floor(scale_ + 0.25F));
  }

  void attribute(const Node& node) {
    if constexpr (Traced) tracer_->attribute(node, writer_.quad_count());
  }

  void paint_layer(const Node& root) {
    writer_.dimmed = false;
    if (root.has(Flag::OwnLayer) && root.look.background.a == 255) {
      const Rect below{root.rect.x, root.rect.y + 4, root.rect.width, root.rect.height};
      const Theme& theme = tree_.theme_of(root, context_.theme);
      Painter(context_, writer_, root.rect, scale_, theme)
          .shadow(below, theme.shadow, root.look.radius, 12);
      attribute(root);
    }
    paint(root);
    use_zoom_of(tree_.nodes.front());
    paint_focus_ring(root);
  }

  // Last on its layer, so that neither the box's content nor a neighbour covers it.
  void paint_focus_ring(const Node& layer) {
    const Node* focused = context_.visible_focus;
    if (focused == nullptr || !focused->has(Flag::FocusRing)) return;
    const Node* own_layer = nearest_with(focused, Flag::OwnLayer);
    if ((own_layer != nullptr ? own_layer : &tree_.nodes.front()) != &layer) return;
    writer_.dimmed = false;
    const Theme& theme = tree_.theme_of(*focused, context_.theme);
    Painter painter(context_, writer_, focused->rect, scale_, theme);
    painter.clip(clip_around(tree_, *focused), [&] {
      painter.outline(focused->rect_at(), {theme.focus_ring, 2},
                      focused->look.radius * focused->zoom);
    });
    attribute(*focused);
  }

  void paint(const Node& node) {
    if (!node.has(Flag::Zooms)) return paint_if_visible(node);
    use_zoom_of(node);
    paint_if_visible(node);
    use_zoom_of(*node.parent());
  }

  bool outside_clip(const PixelRect& pixels) const {
    const PixelRect& clip = writer_.clip;
    return pixels.y > clip.bottom() || pixels.bottom() < clip.y || pixels.x > clip.right() ||
           pixels.right() < clip.x;
  }

  void paint_if_visible(const Node& node) {
    const PixelRect pixels = to_pixels(node.rect, scale_);
    if (outside_clip(pixels) && (node.has(Flag::Clip) || !node.has(Flag::Overflows))) {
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
    paint_look(node, pixels);
    const PixelRect outer = writer_.clip;
    if (node.has(Flag::Clip)) writer_.clip = outer.intersect(pixels);
    paint_content(node, pixels);
    paint_descendants(node);
    writer_.clip = outer;
  }

  [[gnu::always_inline]] void paint_look(const Node& node, const PixelRect& pixels) {
    writer_.dimmed = node.has(Flag::Disabled);
    writer_.box(pixels, node.look.background, node.look.radius * scale_);
    writer_.box(pixels, node.look.border, node.look.radius * scale_, hairline_);
  }

  [[gnu::always_inline]] void paint_content(const Node& node, const PixelRect& pixels) {
    if (node.has(Flag::Paints)) run_paints(node);
    attribute(node);
    if (node.has(Flag::Text)) paint_text(context_, writer_, node, pixels, scale_);
    if constexpr (Traced) tracer_->attribute_text(node, writer_.quad_count());
  }

  // Nodes lie in the order of painting, so one loop serves for all that need nothing undone after
  // their children.
  [[gnu::noinline]] void paint_descendants(const Node& parent) {
    const Node* const end = &parent + parent.span;
    for (const Node* node = &parent + 1; node != end;) {
      if (Traced ||
          node->has(Flag::OwnLayer | Flag::Deferred | Flag::Zooms | Flag::Region | Flag::Clip)) {
        if (!node->has(Flag::OwnLayer | Flag::Deferred)) paint(*node);
        node += node->has(Flag::Deferred) ? node->bookmark : node->span;
      } else if (const PixelRect pixels = to_pixels(node->rect, scale_);
                 outside_clip(pixels) && !node->has(Flag::Overflows)) {
        node += node->span;
      } else {
        paint_look(*node, pixels);
        paint_content(*node, pixels);
        ++node;
      }
    }
  }

  [[gnu::noinline]] void run_paints(const Node& node) {
    const std::uint32_t last = node.paints + tree_.bytes.read<PaintRecord>(node.paints).to_next;
    for (std::uint32_t offset = node.paints;;) {
      const auto record = tree_.bytes.read<PaintRecord>(offset);
      std::uint32_t next = offset + sizeof(PaintRecord);
      const Theme* theme = &context_.theme;
      if (record.themed != 0) {
        theme = tree_.bytes.read<PaintTheme>(next).theme;
        next += sizeof(PaintTheme);
      }
      Painter painter(context_, writer_, node.rect, scale_, *theme);
      const char* closure = tree_.bytes.view({next, 0}).data();
      record.call(painter, reinterpret_cast<const std::byte*>(closure));
      writer_.flush(scale_);
      if (offset == last) break;
      if (offset == node.paints) offset = last;
      offset += tree_.bytes.read<PaintRecord>(offset).to_next;
    }
  }

  // A replayed region that has not moved takes its quads from the last draw list.
  [[gnu::noinline]] void paint_region(const Node& node, const PixelRect& pixels) {
    Region::Painted& painted = tree_.region_of(node).painted;
    const std::uint64_t atlas = context_.text.atlas_generation();
    const std::uint32_t quads = writer_.quad_count();
    const std::uint32_t shapes = writer_.shape_count();
    const std::uint32_t images = writer_.images_drawn();
    const bool reusable = painted.serial == cache_->serial - 1 &&
                          painted.atlas_generation == atlas && painted.rect == node.rect &&
                          painted.clip == writer_.clip;
    if (reusable && !cache_->check) {
      writer_.copy(cache_->previous, painted.quads, painted.shapes);
    } else {
      paint_box(node, pixels);
      if (reusable && !writer_.repeats(cache_->previous, painted.quads, quads)) {
        cache_->stale.push_back(node.site);
      }
    }
    painted = {.serial = images == writer_.images_drawn() ? cache_->serial : 0,
               .atlas_generation = atlas,
               .rect = node.rect,
               .clip = writer_.clip,
               .quads = {quads, writer_.quad_count()},
               .shapes = {shapes, writer_.shape_count()}};
  }

  const PaintContext& context_;
  Tree& tree_;
  QuadWriter writer_;
  /// An untraced painter has only the cache, and a traced one only the tracer.
  PaintCache* cache_;
  Tracer* tracer_;
  float scale_ = 1;
  float hairline_ = 1;
};

}  // namespace

// The first record points to the last, and the last to the second, so none is searched for. The
// distances that go backward wrap.
void link_paint(Arena& bytes, const Node& node, std::uint32_t offset) {
  const auto point = [&](std::uint32_t from, std::uint32_t to) {
    auto record = bytes.read<PaintRecord>(from);
    const std::uint32_t old = from + std::exchange(record.to_next, to - from);
    bytes.write(from, record);
    return old;
  };
  const std::uint32_t last = point(node.paints, offset);
  if (last != node.paints) point(offset, point(last, offset));
}

void paint_tree(const PaintContext& context, PixelVec size, PaintCache& cache, DrawList& list) {
  // Only retained regions read the last list; without them, one list stays warmer in the cache.
  if (!context.tree.regions.empty()) std::swap(list, cache.previous);
  ++cache.serial;
  cache.stale.clear();
  list.size = size;
  list.background = context.theme.window;
  TreePainter<false>(context, list, &cache, nullptr).paint_all();
}

FrameTrace trace_tree(const PaintContext& context, const DrawList& painted) {
  FrameTrace trace{.list = {.size = painted.size, .background = painted.background}};
  if (context.tree.nodes.empty()) return trace;
  Tracer tracer(context.tree, context.window_scale, trace);
  TreePainter<true>(context, trace.list, nullptr, &tracer).paint_all();
  tracer.find_undescribed(context.window);
  return trace;
}

}  // namespace zui::detail
