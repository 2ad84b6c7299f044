#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <zui/base/color.hpp>
#include <zui/base/function_ref.hpp>
#include <zui/base/rect.hpp>
#include <zui/fonts/text_engine.hpp>
#include <zui/ui/icon.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Identifies a box among its siblings wherever it is declared, for rows that move.
class BoxKey {
 public:
  constexpr BoxKey() = default;
  template <class T>
    requires(std::is_integral_v<T> || std::is_enum_v<T>)
  constexpr BoxKey(T number) : hash_(static_cast<std::uint64_t>(number) ^ 0x9E3779B97F4A7C15) {}
  template <std::convertible_to<std::string_view> T>
  constexpr BoxKey(const T& name) : hash_(0xCBF29CE484222325) {
    for (const char c : std::string_view(name)) {
      hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    }
  }

  /// Zero when there is no key.
  constexpr std::uint64_t hash() const { return hash_; }
  friend constexpr bool operator==(BoxKey, BoxKey) = default;

 private:
  std::uint64_t hash_ = 0;
};

/// How long a box is along one axis. A plain number is a fixed length.
struct Size {
  enum class Rule : std::uint32_t { Fit, Fixed, Grow, Percent };

  Rule rule = Rule::Fit;
  float value = 0;
  float min = 0;
  float max = std::numeric_limits<float>::infinity();

  constexpr Size() = default;
  constexpr Size(float length) : rule(Rule::Fixed), value(length) {}
  constexpr Size(Rule sizing, float amount) : rule(sizing), value(amount) {}

  constexpr Size at_least(float length) const {
    Size size = *this;
    size.min = length;
    return size;
  }
  constexpr Size at_most(float length) const {
    Size size = *this;
    size.max = length;
    return size;
  }
  friend constexpr bool operator==(const Size&, const Size&) = default;
};

/// As long as the content. Text gives way, with an ellipsis, when the parent is too narrow.
constexpr Size fit() { return {}; }
/// A share of what the siblings leave, by weight; across the parent's flow, all of it.
constexpr Size grow(float weight = 1) { return {Size::Rule::Grow, weight}; }
/// A part, from 0 to 100, of the parent less its padding and gaps.
constexpr Size percent(float part) { return {Size::Rule::Percent, part}; }

struct Insets {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  constexpr Insets() = default;
  constexpr Insets(float all) : Insets(all, all) {}
  constexpr Insets(float x, float y) : Insets(x, y, x, y) {}
  constexpr Insets(float l, float t, float r, float b) : left(l), top(t), right(r), bottom(b) {}
  friend constexpr bool operator==(const Insets&, const Insets&) = default;
};

/// How a box arranges its children.
enum class Flow : std::uint8_t {
  Column,
  Row,
  Wrap,   ///< Rows that break where the width runs out.
  Grid,   ///< Rows of `columns` equally wide cells.
  Stack,  ///< All in the same place, the later on top.
};

/// Auto is Start, except that text and the children of a row are centred vertically.
enum class Align : std::uint8_t { Auto, Start, Center, End };

/// What a box paints under its content.
struct Look {
  Color background{};
  /// One logical pixel wide, inside the box.
  Color border{};
  float radius = 0;

  friend constexpr bool operator==(const Look&, const Look&) = default;
};

struct BoxOptions {
  BoxKey key{};
  Size width{};
  Size height{};
  Flow flow = Flow::Column;
  Align align_x = Align::Auto;
  Align align_y = Align::Auto;
  std::uint8_t columns = 1;
  float gap = 0;
  Insets padding{};
  Look look{};
  /// Cuts the content off at the box's edge.
  bool clip = false;
  /// Dims the box and all within it, and withholds input from them.
  bool disabled = false;

  friend constexpr bool operator==(const BoxOptions&, const BoxOptions&) = default;
};

namespace detail {

void open_box(Ui& ui, const BoxOptions& options, Flow flow, CallSite site);
void close_box(Ui& ui) noexcept;

class OpenBox {
 public:
  OpenBox(Ui& ui, const BoxOptions& options, Flow flow, CallSite site) : ui_(ui) {
    open_box(ui, options, flow, site);
  }
  OpenBox(const OpenBox&) = delete;
  OpenBox& operator=(const OpenBox&) = delete;
  ~OpenBox() { close_box(ui_); }

 private:
  Ui& ui_;
};

}  // namespace detail

/// Declares a box, runs `body` with it as the current box, and returns what `body` returns.
template <std::invocable Body>
auto box(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, options.flow, site);
  return body();
}

/// A box with nothing in it: a swatch, a rule or a space.
inline void box(Ui& ui, const BoxOptions& options, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, options.flow, site);
}

template <std::invocable Body>
auto row(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, Flow::Row, site);
  return body();
}

template <std::invocable Body>
auto column(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, Flow::Column, site);
  return body();
}

/// Takes up the room that its siblings leave.
inline void spacer(Ui& ui, CallSite site = CallSite::current()) {
  box(ui, {.width = grow(), .height = grow()}, site);
}

/// Stands in for the box with that key while it is not shown, as behind another tab. It takes no
/// room, and all that was within the box keeps its state and its last measured() size.
void hidden_box(Ui& ui, BoxKey key, CallSite site = CallSite::current());

/// Replaces the current box's look, once its interaction is known.
void set_look(Ui& ui, const Look& look);

/// The width that the current box asks for when its parent fits its content, for a box with no
/// text. Unlike a minimum, it gives way where there is less room.
void set_content_width(Ui& ui, float width);

/// What text does when its box is too narrow.
enum class Overflow : std::uint8_t { Ellipsis, EllipsisMiddle, Clip, Wrap };

struct TextStyle {
  /// Transparent means the theme's text colour, and a size of zero the theme's size.
  Color color{};
  float size = 0;
  FontId font = FontId::Regular;
  Overflow overflow = Overflow::Ellipsis;
};

/// Makes `text` the current box's content, placed by the box's padding and alignment. It is copied.
void set_text(Ui& ui, std::string_view text, const TextStyle& style = {});

/// A stretch of text with a look of its own. What it leaves unset comes from the text's style.
struct TextSpan {
  std::string_view text{};
  Color color{};
  std::optional<FontId> font{};
  float size = 0;
  Color background{};
  bool underline = false;
};

/// Likewise for spans, which are laid out as one text. An ellipsis is always at the end. The bytes
/// in `selected`, counted through all the spans, are highlighted.
void set_spans(Ui& ui, std::span<const TextSpan> spans, const TextStyle& style = {},
               TextRange selected = {});

/// Like set_text(), for an icon. A size of zero is the theme's.
void set_icon(Ui& ui, Icon icon, Color color = {}, float size = 0);
/// The size of one line of `text`.
Vec2 measure_text(Ui& ui, std::string_view text, const TextStyle& style = {});

/// The context's text engine, for widgets that place carets. It works in physical pixels.
TextEngine& text_engine(Ui& ui);

/// Later layers are drawn over earlier ones. All but Inline escape their parent's clip, cast a
/// shadow if they have a background, and are kept inside the window.
enum class Layer : std::uint8_t { Inline, Popup, Tooltip };

struct Floating {
  Layer layer = Layer::Inline;
  /// A point of the parent and a point of this box, each from (0, 0) to (1, 1), that are laid on
  /// one another. A popup that would leave the window tries the parent's opposite side first.
  Vec2 anchor{};
  Vec2 pivot{};
  Vec2 offset{};
  /// Takes the window as the parent, for placing and sizing.
  bool on_window = false;
  /// Moves an Inline box back where it would stick out of its parent.
  bool keep_inside = false;
  /// Lets the pointer through the box and all within it.
  bool passthrough = false;
};

/// Takes the current box out of its parent's flow.
void set_floating(Ui& ui, const Floating& floating);

/// Magnifies the current box, which must be floating, and all within it. Call it before the
/// content.
///
/// Inside, every length and position is in window pixels divided by the zoom, those of the pointer,
/// measured() and the Painter too, and Ui::scale() includes it: so any widget works unchanged, and
/// text stays sharp. Popups and tooltips return to the normal size.
void set_zoom(Ui& ui, float zoom, CallSite site = CallSite::current());

struct Scrolling {
  /// Along these axes the content keeps its own length, however small the box.
  bool x = false;
  bool y = true;
  Vec2 offset{};
};

/// Clips the current box and shifts the children in its flow by minus `offset`.
void set_scrolling(Ui& ui, const Scrolling& scrolling);

/// The outcome of layout for one box.
struct Measured {
  Rect rect{};
  /// What the content takes, with the padding.
  Vec2 content{};

  friend bool operator==(const Measured&, const Measured&) = default;
};

/// The current box as last laid out; all zero at first. Whenever layout gives another answer, the
/// frame runs another pass, so what is painted is never built on a stale size.
Measured measured(Ui& ui);

/// Where any box was last laid out, if it was. Unlike measured(), it never adds a pass.
std::optional<Rect> last_rect(Ui& ui, Id id);

/// A box whose body is skipped, and its last result replayed, while `version`, the options, the
/// theme and the scale hold and no input or timer concerns it. State, semantics, focus, capture and
/// commands within it stay alive.
void retained(Ui& ui, const BoxOptions& options, std::uint64_t version, FunctionRef<void()> body,
              CallSite site = CallSite::current());

}  // namespace zui
