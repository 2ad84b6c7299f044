#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/base/color.hpp>
#include <zui/base/function_ref.hpp>
#include <zui/base/owned_text.hpp>
#include <zui/base/rect.hpp>
#include <zui/fonts/text_engine.hpp>
#include <zui/ui/icon.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Identifies a box among its siblings by a number, an enumerator or a string. Give a key to rows
/// that can move, so that their state and focus move with them.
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

  constexpr std::uint64_t hash() const { return hash_; }  ///< Zero when there is no key.
  friend constexpr bool operator==(BoxKey, BoxKey) = default;

 private:
  std::uint64_t hash_ = 0;
};

/// A box's length along one axis: fit(), grow(), percent(), or a number of logical pixels.
struct Size {
  enum class Rule : std::uint32_t { Fit, Fixed, Grow, Percent };

  Rule rule = Rule::Fit;  ///< How the length is computed.
  float value = 0;        ///< Pixels for Fixed, the weight for Grow, 0 to 100 for Percent.
  float min = 0;          ///< Lower limit in logical pixels. It wins over `max`.
  float max = std::numeric_limits<float>::infinity();  ///< Upper limit in logical pixels.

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

/// Sizes a box to its content. If the parent is too narrow, text is shortened with an ellipsis.
constexpr Size fit() { return {}; }
/// Along the parent's flow, takes a share of the free space by `weight`. Across it, takes it all.
constexpr Size grow(float weight = 1) { return {Size::Rule::Grow, weight}; }
/// Takes `part` percent (0 to 100) of the parent's size, less the parent's padding and gaps.
constexpr Size percent(float part) { return {Size::Rule::Percent, part}; }

/// Padding in logical pixels: one value for all sides, `{x, y}`, or `{left, top, right, bottom}`.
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

/// As the default of a gap or a padding in a widget's options: the theme decides.
inline constexpr float from_theme = -1;

/// How a box arranges its children.
enum class Flow : std::uint8_t {
  Column,  ///< From top to bottom.
  Row,     ///< From left to right.
  Wrap,    ///< In rows that break where the width runs out.
  Grid,    ///< In rows of BoxOptions::columns equally wide cells.
  Stack,   ///< All in the same place, with later ones on top.
};

/// Alignment along one axis. Auto means Start, but centres text and a row's children vertically.
enum class Align : std::uint8_t { Auto, Start, Center, End };

/// A box's background and border, which are painted under its content.
struct Look {
  Color background{};  ///< Default: transparent.
  Color border{};      ///< One logical pixel wide, inside the box. Default: none.
  float radius = 0;    ///< Corner radius in logical pixels.

  friend constexpr bool operator==(const Look&, const Look&) = default;
};

/// The size, layout and look of a box. Lengths are in logical pixels.
struct BoxOptions {
  BoxKey key{};                 ///< Identity among siblings. Default: from the call site.
  Size width{};                 ///< Default: fits the content.
  Size height{};                ///< Default: fits the content.
  Flow flow = Flow::Column;     ///< How the children are arranged. row() and column() ignore it.
  Align align_x = Align::Auto;  ///< Horizontal alignment of the children or the text.
  Align align_y = Align::Auto;  ///< Vertical alignment of the children or the text.
  std::uint8_t columns = 1;     ///< Cells in each row, for Flow::Grid.
  float gap = 0;                ///< Space between the children.
  Insets padding{};             ///< Space between the edge and the content. Default: none.
  Look look{};                  ///< Default: no background and no border.
  bool clip = false;            ///< Cuts the content off at the box's edge.
  bool disabled = false;        ///< Dims the box and its descendants, and blocks their input.

  friend constexpr bool operator==(const BoxOptions&, const BoxOptions&) = default;
};

struct Response;

namespace detail {

struct ScopedTheme;

void track_edit(Ui& ui, Response& response);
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

class OpenTheme {
 public:
  OpenTheme(Ui& ui, const Theme& theme);
  OpenTheme(const OpenTheme&) = delete;
  OpenTheme& operator=(const OpenTheme&) = delete;
  ~OpenTheme();

 private:
  Ui& ui_;
  std::size_t range_;
  std::shared_ptr<const ScopedTheme> outer_;
};

/// Runs the current box's body. A Response that it returns tells the frame how an edit stands.
template <class Body>
auto run_body(Ui& ui, Body& body) {
  if constexpr (std::derived_from<decltype(body()), Response>) {
    auto response = body();
    if (response.any() || response.should_commit) track_edit(ui, response);
    return response;
  } else {
    return body();
  }
}

}  // namespace detail

/// Declares a box, runs `body` with it as the current box, and returns what `body` returns.
///
///     box(ui, {.width = grow(), .padding = 8}, [&] { label(ui, "Hello"); });
template <std::invocable Body>
auto box(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, options.flow, site);
  return detail::run_body(ui, body);
}

/// Declares an empty box, such as a colour swatch or a fixed space.
inline void box(Ui& ui, const BoxOptions& options, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, options.flow, site);
}

/// Declares a box() whose children run from left to right.
///
///     row(ui, {.gap = 8}, [&] { button(ui, "Cancel"); button(ui, "Apply"); });
template <std::invocable Body>
auto row(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, Flow::Row, site);
  return detail::run_body(ui, body);
}

/// Declares a box() whose children run from top to bottom.
///
///     column(ui, {.gap = 8}, [&] { label(ui, "Above"); label(ui, "Below"); });
template <std::invocable Body>
auto column(Ui& ui, const BoxOptions& options, Body&& body, CallSite site = CallSite::current()) {
  const detail::OpenBox open(ui, options, Flow::Column, site);
  return detail::run_body(ui, body);
}

/// box(), row() and column() with the default options.
///
///     row(ui, [&] { icon(ui, Icon::Info); label(ui, "Ready"); });
template <std::invocable Body>
auto box(Ui& ui, Body&& body, CallSite site = CallSite::current()) {
  return box(ui, {}, std::forward<Body>(body), site);
}
template <std::invocable Body>
auto row(Ui& ui, Body&& body, CallSite site = CallSite::current()) {
  return row(ui, {}, std::forward<Body>(body), site);
}
template <std::invocable Body>
auto column(Ui& ui, Body&& body, CallSite site = CallSite::current()) {
  return column(ui, {}, std::forward<Body>(body), site);
}

/// Runs `body` with a copy of `theme` as Ui::theme(), and returns what `body` returns. It declares
/// no box, so layout and identity are as they would be without it. The theme also applies to what
/// `body` paints, and to the popups that it opens.
///
///     Theme danger = ui.theme();
///     danger.field = rgb(0xB3261E);
///     if (with_theme(ui, danger, [&] { return button(ui, "Delete"); })) names.clear();
template <std::invocable Body>
auto with_theme(Ui& ui, const Theme& theme, Body&& body) {
  const detail::OpenTheme open(ui, theme);
  return body();
}

/// Declares an empty box that takes the free space, which pushes later siblings to the far end.
///
///     row(ui, {.width = grow()}, [&] { label(ui, "Left"); spacer(ui); label(ui, "Right"); });
inline void spacer(Ui& ui, CallSite site = CallSite::current()) {
  box(ui, {.width = grow(), .height = grow()}, site);
}

/// Declare this in place of the box with `key` while that box is not shown, as behind another tab.
/// It takes no space, and the hidden widgets keep their state and their last measured() size.
///
///     if (visible) box(ui, {.key = "notes"}, [&] { text_area(ui, "Notes", notes); });
///     else hidden_box(ui, "notes");
void hidden_box(Ui& ui, BoxKey key, CallSite site = CallSite::current());

/// Replaces the current box's look, for example after interact() has reported a hover.
void set_look(Ui& ui, const Look& look);

/// Sets the width that the current box, which has no text, asks for when its parent fits its
/// content. Unlike a minimum width, it shrinks when there is less space.
void set_content_width(Ui& ui, float width);

/// What text does when its box is too narrow.
enum class Overflow : std::uint8_t { Ellipsis, EllipsisMiddle, Clip, Wrap };

/// How text is drawn.
struct TextStyle {
  Color color{};                  ///< Default (transparent): Theme::text.
  float size = 0;                 ///< Font size in logical pixels. Default (0): Theme::font_size.
  FontId font = FontId::Regular;  ///< An embedded font, or one from TextEngine::add_font().
  Overflow overflow = Overflow::Ellipsis;  ///< What happens when the box is too narrow.
};

/// Makes a copy of `text` the current box's content, placed by the box's padding and alignment.
void set_text(Ui& ui, std::string_view text, const TextStyle& style = {});

/// A run of text with its own style. Fields left at their defaults come from the TextStyle.
struct TextSpan {
  OwnedText text{};              ///< UTF-8.
  Color color{};                 ///< Default (transparent): the style's colour.
  std::optional<FontId> font{};  ///< Default: the style's font.
  float size = 0;                ///< Font size in logical pixels. Default (0): the style's size.
  Color background{};            ///< Highlight behind the text. Default: none.
  bool underline = false;        ///< Draws a line under the text.
};

/// Like set_text(), for spans that are laid out as one text. An ellipsis always goes at the end.
/// `selected` is a range of bytes to highlight, counted through all the spans.
void set_spans(Ui& ui, std::span<const TextSpan> spans, const TextStyle& style = {},
               TextRange selected = {});

/// Makes `icon` the current box's content. A `size` of zero means Theme::icon_size.
void set_icon(Ui& ui, Icon icon, Color color = {}, float size = 0);
/// Returns the size of `text` on one line, in logical pixels.
Vec2 measure_text(Ui& ui, std::string_view text, const TextStyle& style = {});

/// Returns the context's text engine, for widgets that place carets. It works in physical pixels.
TextEngine& text_engine(Ui& ui);

/// Drawing order: later layers cover earlier ones. Popups and tooltips ignore their parent's clip,
/// stay inside the window, and cast a shadow if they have a background.
enum class Layer : std::uint8_t { Inline, Popup, Tooltip };

/// Where a floating box goes: its `pivot` is placed on its parent's `anchor`. A popup that would
/// leave the window tries the parent's opposite side first.
struct Floating {
  Layer layer = Layer::Inline;  ///< The layer to draw in.
  Vec2 anchor{};                ///< A point of the parent, from (0, 0) at the top left to (1, 1).
  Vec2 pivot{};                 ///< A point of this box, from (0, 0) at the top left to (1, 1).
  Vec2 offset{};                ///< Added to the position, in logical pixels.
  bool on_window = false;       ///< Places and sizes the box relative to the window.
  bool keep_inside = false;     ///< Keeps an Inline box from sticking out of its parent.
  bool passthrough = false;     ///< Makes the pointer ignore the box and its descendants.
};

/// Takes the current box out of its parent's flow, and places it as `floating` says.
void set_floating(Ui& ui, const Floating& floating);

/// Magnifies the current box, which must be floating. Call it before declaring the content.
///
/// Inside the box, all lengths and positions are window pixels divided by `zoom`, including those
/// of the pointer, measured() and the Painter, and Ui::scale() includes the zoom. So widgets work
/// unchanged and text stays sharp. Popups and tooltips are shown at their normal size.
///
///     box(ui, [&] { set_floating(ui, {}); set_zoom(ui, 2); button(ui, "Large"); });
void set_zoom(Ui& ui, float zoom, CallSite site = CallSite::current());

/// How a box scrolls. Along an axis that scrolls, the content is never squeezed to fit the box.
struct Scrolling {
  bool x = false;  ///< Scrolls horizontally.
  bool y = true;   ///< Scrolls vertically.
  Vec2 offset{};   ///< How far the content is scrolled, in logical pixels.
};

/// Clips the current box and scrolls its children, except floating ones. It adds no scroll bars.
void set_scrolling(Ui& ui, const Scrolling& scrolling);

/// The result of layout for one box, in logical pixels.
struct Measured {
  Rect rect{};     ///< The box's position in the window, and its size.
  Vec2 content{};  ///< The size of the content, including the padding.

  friend bool operator==(const Measured&, const Measured&) = default;
};

/// Returns the current box's last layout, or zeros before its first. When layout gives a different
/// result, another pass follows, or during a drag or a scroll another frame.
Measured measured(Ui& ui);

/// Returns the box's rectangle from the last layout, if any. Unlike measured(), it adds no pass.
std::optional<Rect> last_rect(Ui& ui, Id id);

/// Declares a box whose content is cached. `body` is skipped while `version`, the options, the
/// theme and the scale stay the same and no input or timer affects the box. State, semantics,
/// focus, capture and commands inside it stay alive. Change `version` whenever the content changes.
///
///     retained(ui, {.width = grow()}, revision, [&] { label(ui, name); });
void retained(Ui& ui, const BoxOptions& options, std::uint64_t version, FunctionRef<void()> body,
              CallSite site = CallSite::current());
inline void retained(Ui& ui, std::uint64_t version, FunctionRef<void()> body,
                     CallSite site = CallSite::current()) {
  retained(ui, {}, version, body, site);
}

}  // namespace zui
