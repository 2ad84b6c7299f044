#include <cmath>
#include <thread>
#include <unordered_set>

#include <zui/testing/harness.hpp>

#include "words.hpp"

namespace zui::testing {
namespace {

using detail::spell;
using Purpose = Driver::Purpose;

/// Presses that are further apart than either of these are never a double-click.
constexpr Seconds separate_time{0.5};
constexpr double separate_distance = 8;

class TestClipboard final : public Clipboard {
 public:
  std::string text() override { return text_; }
  void set_text(std::string_view text) override { text_ = text; }

 private:
  std::string text_;
};

HarnessOptions with_clipboard(HarnessOptions options) {
  if (!options.context.clipboard) options.context.clipboard = std::make_shared<TestClipboard>();
  return options;
}

std::unordered_set<Id> ids_within(const SemanticNode& root) {
  std::unordered_set<Id> ids;
  for (const SemanticNode* node : Query().find_all(root)) ids.insert(node->id);
  return ids;
}

}  // namespace

Harness::Harness(UiFunction ui, HarnessOptions options)
    : options_(with_clipboard(std::move(options))),
      ui_(std::move(ui)),
      context_(options_.context),
      driver_(context_, *this, {options_.size, options_.scale}),
      player_(driver_, [this](std::string_view line) { printed_.emplace_back(line); }) {
  check(driver_.display().check());
  if (options_.settle) settle();
}

SemanticNode Harness::find(const Query& query) const {
  const SemanticNode root = tree();
  const Result<const SemanticNode*> found = query.find(root);
  if (!found) fail(found.error().message);
  return **found;
}

std::vector<SemanticNode> Harness::find_all(const Query& query) const {
  const SemanticNode root = tree();
  std::vector<SemanticNode> nodes;
  for (const SemanticNode* node : query.find_all(root)) nodes.push_back(*node);
  return nodes;
}

bool Harness::exists(const Query& query) const { return !query.find_all(tree()).empty(); }

Vec2d Harness::point_on(const Query& query) const { return aim(query, Purpose::Hover); }

SemanticNode Harness::focused() const {
  const SemanticNode root = tree();
  for (const SemanticNode* node : Query().find_all(root)) {
    if (node->focused) return *node;
  }
  return {};
}

void Harness::expect(const Query& query, std::string_view value) const {
  const SemanticNode node = find(query);
  if (has_value(node, value)) return;
  fail(query.describe() + " is " + detail::excerpt(node.value) + ", not " + detail::excerpt(value));
}

void Harness::expect_tree(const References& references, std::string_view name,
                          const DumpOptions& options) const {
  const Result<> matched = match_text(dump(options), references, name);
  if (!matched) fail(matched.error().message);
}

DrawList Harness::draw_list(const Query& query) {
  const std::unordered_set<Id> within = ids_within(find(query));
  const FrameTrace trace = context().trace(driver_.window().id);
  DrawList own{.size = trace.list.size, .background = trace.list.background};
  for (const Batch& batch : trace.list.batches) {
    const auto first = static_cast<std::uint32_t>(own.quads.size());
    for (std::uint32_t at = batch.first_quad; at < batch.first_quad + batch.quad_count; ++at) {
      if (!within.contains(trace.owners[at])) continue;
      Quad& quad = own.quads.emplace_back(trace.list.quads[at]);
      if (quad.kind() != Quad::Kind::Shape) continue;
      own.shapes.push_back(trace.list.shapes[quad.data - Quad::shape(0)]);
      quad.data = Quad::shape(static_cast<std::uint32_t>(own.shapes.size() - 1));
    }
    const auto count = static_cast<std::uint32_t>(own.quads.size()) - first;
    if (count > 0) own.batches.push_back({first, count, batch.image});
  }
  return own;
}

std::vector<TracedText> Harness::texts(const Query& query) {
  const std::unordered_set<Id> within = ids_within(find(query));
  std::vector<TracedText> found = context().trace(driver_.window().id).texts;
  std::erase_if(found, [&](const TracedText& text) { return !within.contains(text.owner); });
  return found;
}

SemanticNode Harness::scroll_to(const Query& query, std::size_t max_pages) {
  inputs_.push_back("# scroll to " + query.describe());
  check(driver_.reveal(query, max_pages));
  SemanticNode node = find(query);
  if (node.visible.empty()) fail(describe(node) + " is out of view");
  return node;
}

void Harness::move(Vec2d position) {
  begin("move " + spell(position));
  driver_.move_to(position);
  settle();
}

void Harness::press(PointerButton button) {
  begin("press " + std::string(spell(button)));
  push(ButtonEvent{button, true});
  settle();
}

void Harness::release(PointerButton button) {
  begin("release " + std::string(spell(button)));
  push(ButtonEvent{button, false});
  settle();
}

void Harness::click(const Query& query, PointerButton button) {
  click(reach(query, Purpose::Press), button);
}

void Harness::click(Vec2d position, PointerButton button) {
  approach(position);
  press(button);
  release(button);
  // A slider commits a click once no second one can follow.
  if (button == PointerButton::Left && focused().role == Role::Slider) advance(separate_time);
}

void Harness::double_click(const Query& query) { double_click(reach(query, Purpose::Press)); }

// Single frames lie between the presses, since transitions could outlast a double-click.
void Harness::double_click(Vec2d position) {
  approach(position);
  for (const bool down : {true, false, true, false}) {
    begin(down ? "press left" : "release left");
    push(ButtonEvent{PointerButton::Left, down});
    frame({});
  }
  settle();
}

void Harness::drag(Vec2d from, Vec2d to, const DragOptions& options) {
  approach(from);
  press(options.button);
  for (int step = 1; step < options.steps; ++step) {
    move(from + (to - from) * (static_cast<double>(step) / options.steps));
  }
  move(to);
  if (options.release) release(options.button);
}

void Harness::drag(const Query& from, const Query& to, const DragOptions& options) {
  const Vec2d start = reach(from, Purpose::Press);
  drag(start, point_on(to), options);
}

void Harness::drag_by(const Query& from, Vec2d offset, const DragOptions& options) {
  const Vec2d start = reach(from, Purpose::Press);
  drag(start, start + offset, options);
}

void Harness::wheel(Vec2d notches) {
  begin("wheel " + spell(notches));
  push(WheelEvent{notches});
  settle();
}

void Harness::wheel(const Query& over, Vec2d notches) {
  hover(over);
  wheel(notches);
}

void Harness::key(Chord chord) {
  begin("key " + spell(chord));
  driver_.tap(chord);
  settle();
}

void Harness::key_down(Key key) {
  begin("keydown " + spell(Chord(key)));
  driver_.key_down(key);
  settle();
}

void Harness::key_up(Key key) {
  begin("keyup " + spell(Chord(key)));
  driver_.key_up(key);
  settle();
}

void Harness::type(std::string_view text) {
  begin("type " + detail::excerpt(text));
  push(TextEvent{std::string(text)});
  settle();
}

void Harness::window(std::string_view title) {
  inputs_.push_back("window " + detail::excerpt(title));
  check(driver_.address(title));
}

void Harness::close_window() {
  inputs_.emplace_back("close");
  check(player_.run_line("close"));
}

void Harness::blur() {
  begin("blur");
  push(WindowFocusEvent{false});
  settle();
}

void Harness::focus() {
  begin("focus");
  push(WindowFocusEvent{true});
  settle();
}

void Harness::resize(Vec2d size) {
  begin("resize " + spell(size));
  show({size, driver_.display().scale});
}

void Harness::set_scale(float scale) {
  begin("scale " + spell(scale));
  show({driver_.display().size, scale});
}

void Harness::advance(Seconds duration) {
  inputs_.push_back("wait " + spell(std::round(duration.count() * 1000)));
  check(driver_.run_until(now() + duration));
}

void Harness::settle() { check(driver_.settle()); }

std::vector<std::string> Harness::play(std::string_view script) {
  printed_.clear();
  inputs_.push_back("# the script " + detail::excerpt(script));
  check(player_.play(script));
  return std::move(printed_);
}

const FrameOutput& Harness::frame(Seconds elapsed) {
  driver_.set_time(now() + elapsed);
  driver_.frame();
  check({});
  return output();
}

std::vector<Diagnostic> Harness::take_diagnostics() { return std::exchange(diagnostics_, {}); }

std::vector<Diagnostic> Harness::take_diagnostics(FunctionRef<void()> action) {
  const bool collecting = std::exchange(options_.collect_diagnostics, true);
  try {
    action();
  } catch (...) {
    options_.collect_diagnostics = collecting;
    throw;
  }
  options_.collect_diagnostics = collecting;
  return take_diagnostics();
}

void Harness::fail(std::string_view cause) const {
  constexpr std::size_t inputs_shown = 40;
  std::string text(cause);
  if (!inputs_.empty()) text += "\n\nThe inputs so far:";
  const std::size_t first = inputs_.size() - std::min(inputs_.size(), inputs_shown);
  if (first > 0) text += "\n  # " + std::to_string(first) + " earlier";
  for (std::size_t index = first; index < inputs_.size(); ++index) text += "\n  " + inputs_[index];
  throw Failure(text + "\n\nThe tree:\n" + dump());
}

void Harness::push_event(Event event) {
  if (options_.on_event) options_.on_event(event);
  const auto* button = std::get_if<ButtonEvent>(&event.what);
  if (button != nullptr && button->down) last_press_ = {driver_.pointer(), event.time};
  context_.push_event(std::move(event));
}

const FrameOutput& Harness::run_frame(const FrameInput& input) {
  const FrameOutput& output = context_.run_frame(input, ui_);
  if (options_.on_frame) options_.on_frame(output);
  for (const Diagnostic& diagnostic : output.diagnostics) {
    const auto same = [&](const Diagnostic& other) {
      return to_string(other) == to_string(diagnostic);
    };
    if (std::ranges::none_of(diagnostics_, same)) diagnostics_.push_back(diagnostic);
  }
  if (options_.answer_pick) {
    picks_.insert(picks_.end(), output.frame.picks.begin(), output.frame.picks.end());
    for (const WindowOutput& other : output.windows) {
      picks_.insert(picks_.end(), other.frame.picks.begin(), other.frame.picks.end());
    }
  }
  return output;
}

Result<bool> Harness::wait_for_work() {
  const std::vector<PickRequest> picks = std::exchange(picks_, {});
  for (const PickRequest& request : picks) {
    PickResult result = options_.answer_pick(request);
    result.id = request.id;
    context().push_pick_result(std::move(result));
  }
  if (!picks.empty()) return true;
  if (!options_.busy || !options_.busy()) return false;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return true;
}

void Harness::begin(std::string input) {
  inputs_.push_back(std::move(input));
  driver_.set_time(now() + Driver::tick);
}

void Harness::check(const Result<>& result) {
  std::string cause = result ? "" : result.error().message;
  if (!options_.collect_diagnostics) {
    for (const Diagnostic& diagnostic : take_diagnostics()) {
      cause += (cause.empty() ? "diagnostic: " : "\ndiagnostic: ") + to_string(diagnostic);
    }
  }
  if (!cause.empty()) fail(cause);
}

void Harness::show(const Display& display) {
  check(display.check());
  driver_.set_display(display);
  settle();
}

void Harness::approach(Vec2d position) {
  move(position);
  if (!last_press_ || now() - last_press_->time > separate_time) return;
  const Vec2d travel = position - last_press_->position;
  if (std::hypot(travel.x, travel.y) <= separate_distance) advance(separate_time);
}

Vec2d Harness::reach(const Query& query, Purpose purpose) {
  check(driver_.reveal(query));
  return aim(query, purpose);
}

Vec2d Harness::aim(const Query& query, Purpose purpose) const {
  const Result<Vec2d> point = driver_.aim(query, purpose);
  if (!point) fail(point.error().message);
  return *point;
}

}  // namespace zui::testing
