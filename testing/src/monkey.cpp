#include <algorithm>
#include <bitset>
#include <cmath>
#include <optional>

#include <zui/testing/monkey.hpp>

#include "gestures.hpp"

namespace zui::testing {
namespace {

using detail::Lines;
using MakeSubject = std::function<MonkeySubject()>;

/// One subject's life, from its first frame to its first fault.
class MonkeyRun {
 public:
  MonkeyRun(const MakeSubject& make, const MonkeyOptions& options)
      : subject_(make()), options_(options) {
    subject_.harness.context.check_retained = true;
    subject_.harness.collect_diagnostics = false;
    subject_.harness.on_event = [this](const Event& event) { follow_buttons(event); };
    attempt([&] {
      harness_.emplace(subject_.ui, subject_.harness);
      if (subject_.prepare) subject_.prepare(*harness_);
      look_over();
    });
  }
  MonkeyRun(const MonkeyRun&) = delete;
  MonkeyRun& operator=(const MonkeyRun&) = delete;

  /// Does nothing after a fault.
  void play(const std::string& line) {
    attempt([&] {
      send(line);
      look_over();
    });
  }

  /// Null if the first frame failed.
  const Driver* driver() { return harness_ ? &harness_->driver() : nullptr; }
  const std::string& cause() const { return cause_; }
  /// What was played, with the presses of Escape that `keep_out` added.
  const std::string& script() const { return script_; }

 private:
  void attempt(FunctionRef<void()> action) {
    if (!cause_.empty()) return;
    try {
      action();
    } catch (const Failure& failure) {
      // The inputs and the tree follow a blank line.
      std::string_view text = failure.what();
      constexpr std::string_view place = "script:1: ";
      if (text.starts_with(place)) text.remove_prefix(place.size());
      cause_ = text.empty() ? "a failure with no message" : text.substr(0, text.find("\n\n", 1));
    } catch (const std::exception& error) {
      cause_ = std::string("exception: ") + error.what();
    }
  }

  void send(const std::string& line) {
    if (options_.log) options_.log(line);
    script_ += line + '\n';
    harness_->play(line);
  }

  void follow_buttons(const Event& event) {
    if (const auto* button = std::get_if<ButtonEvent>(&event.what)) {
      buttons_.set(static_cast<std::size_t>(button->button), button->down);
    }
    const auto* window = std::get_if<WindowFocusEvent>(&event.what);
    if (window != nullptr && !window->focused) buttons_.reset();
  }

  // The presses are not among the lines that shrinking leaves out, so no replay gets in either.
  void back_out() {
    constexpr int max_presses = 8;
    const auto shown = [&](const Query& query) {
      return std::ranges::any_of(harness_->driver().windows(), [&](const SimulatedWindow& window) {
        return !query.find_all(harness_->context().semantic_tree(window.id)).empty();
      });
    };
    for (int presses = 0;; ++presses) {
      const auto found = std::ranges::find_if(options_.keep_out, shown);
      if (found == options_.keep_out.end()) return;
      if (presses == max_presses) harness_->fail("Escape does not close " + found->describe());
      for (const Key key : {Key::Shift, Key::Ctrl, Key::Alt}) {
        if (harness_->driver().held(key)) send("keyup " + to_string(Chord(key)));
      }
      send("key escape");
    }
  }

  void look_over() {
    back_out();
    const SemanticNode root = harness_->tree();
    if (harness_->captured() && buttons_.none()) {
      harness_->fail("the capture is held while no button is down");
    }
    for (const SemanticNode* node : Query().find_all(root)) {
      if (std::isfinite(node->rect.right()) && std::isfinite(node->rect.bottom())) continue;
      harness_->fail("the rectangle of " + describe(*node) + " is not finite");
    }
    if (!subject_.check) return;
    if (const Result<> held = subject_.check(*harness_); !held)
      harness_->fail(held.error().message);
  }

  MonkeySubject subject_;
  const MonkeyOptions& options_;
  std::bitset<3> buttons_;
  std::optional<Harness> harness_;
  std::string cause_;
  std::string script_;
};

/// Causes that differ only in their numbers, or in the command that met them, are one fault.
std::string fault_of(std::string_view cause) {
  const std::size_t restless = cause.find("the UI does not settle");
  if (restless != std::string_view::npos) cause.remove_prefix(restless);
  std::string fault(cause.substr(0, cause.find('\n')));
  std::erase_if(fault, [](char c) { return c >= '0' && c <= '9'; });
  return fault;
}

/// Leaves out ever shorter runs of lines, for as long as the same fault comes back.
class Shrinker {
 public:
  Shrinker(const MakeSubject& make, const MonkeyOptions& options, MonkeyReport& report)
      : make_(make), options_(options), report_(report), fault_(fault_of(report.cause)) {}

  void shrink(Lines lines) {
    lines_ = std::move(lines);
    for (std::size_t run = lines_.size() / 2; run > 3; run /= 2) sweep(run, run);
    for (bool shorter = true; shorter;) {
      const std::size_t before = lines_.size();
      for (const std::size_t run : {3U, 2U, 1U}) sweep(run, 1);
      shorter = lines_.size() < before;
    }
  }

 private:
  void sweep(std::size_t run, std::size_t stride) {
    for (std::size_t at = 0; at < lines_.size() && replays_ < options_.max_replays;) {
      if (!fails_without(at, at + run)) at += stride;
    }
  }

  bool fails_without(std::size_t first, std::size_t end) {
    ++replays_;
    MonkeyRun run(make_, options_);
    Lines kept;
    for (std::size_t at = 0; at < lines_.size() && run.cause().empty(); ++at) {
      if (at < first || at >= end) run.play(kept.emplace_back(lines_[at]));
    }
    if (run.cause().empty() || fault_of(run.cause()) != fault_) return false;
    lines_ = std::move(kept);
    report_.cause = run.cause();
    report_.script = run.script();
    return true;
  }

  const MakeSubject& make_;
  const MonkeyOptions& options_;
  MonkeyReport& report_;
  std::string fault_;
  Lines lines_;
  std::size_t replays_ = 0;
};

}  // namespace

MonkeyReport run_monkey(const MakeSubject& make, const MonkeyOptions& options) {
  Lines played;
  MonkeyReport report;
  {
    MonkeyRun run(make, options);
    if (!run.cause().empty()) return {run.cause(), run.script()};
    detail::GestureSource source(options.seed, run.driver()->display(), options.extra_gestures);
    for (std::size_t count = 0; count < options.gestures && run.cause().empty(); ++count) {
      for (std::string& line : source.next(*run.driver())) {
        if (run.cause().empty()) run.play(played.emplace_back(std::move(line)));
      }
    }
    if (run.cause().empty()) return {.lines_played = played.size()};
    report = {run.cause(), run.script(), played.size()};
  }
  Shrinker(make, options, report).shrink(std::move(played));
  return report;
}

std::string to_string(const MonkeyReport& report) {
  return report.passed() ? "" : report.cause + "\n\nThe script:\n" + report.script;
}

}  // namespace zui::testing
