// Keystrokes in a code editor that fills the screen: a million lines against a thousand. A step is
// two frames, one that makes an edit and one that takes it back.

#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include <zui/ui/context.hpp>
#include <zui/ui/widgets/code_editor.hpp>

#include "benchmark.hpp"

namespace zui::bench {
namespace {

struct CodeCase {
  const char* name;
  /// What is typed, or nothing for Enter.
  std::string_view typed{};
  /// At the first line, or else at the 200th from the end.
  bool at_top = false;
  bool finding = false;
  bool assisted = false;
};

/// Functions of five lines. None has the end of a comment, so one that is opened never closes.
std::string program(int lines) {
  std::string text;
  for (int line = 0; line < lines; line += 5) {
    const int number = 100 + line / 5 % 100;
    text += fmt::format(
        "float scaled_{0}(const Sample& sample, int count) {{  // Step {0}.\n"
        "  if (count > {0}) return report(\"too many\", count);\n"
        "  const float weight = sample.weights[count] * 0.{0}F;\n"
        "  return weight + sample.offset;\n"
        "}}\n",
        number);
  }
  return text;
}

class Keystrokes {
 public:
  Keystrokes(const CodeCase& kind, int lines) : kind_(kind), document_(program(lines)) {
    context_.set_assisted(kind.assisted);
    settle();
    if (kind.finding) {
      options_.open = CodeTool::Find;
      settle();
      push(TextEvent{"weight"});
      settle();
      push(ActionEvent{editor_, ActionEvent::Action::Focus});
    }
    place_ = {kind.at_top ? 0 : static_cast<std::size_t>(lines - 200), 0};
    if (!kind.at_top) place_.column = document_.line(place_.line).find(')');
    document_.go_to(place_);
    settle();
    line_ = document_.line(place_.line);
  }

  void prepare() { revision_ = document_.revision(); }
  std::size_t step() {
    kind_.typed.empty() ? tap(Key::Enter) : push(TextEvent{std::string(kind_.typed)});
    frame();
    tap(Key::Backspace);
    if (kind_.typed.size() > 1) tap(Key::Backspace);
    return frame();
  }
  void check() const {
    if (document_.revision() < revision_ + 2 || document_.line(place_.line) != line_ ||
        document_.selection().to != place_) {
      throw std::runtime_error(
          fmt::format("{} did not make its edit and take it back", kind_.name));
    }
    // Work that was left for later frames would not have been timed.
    if (unsettled_) throw std::runtime_error(fmt::format("{} left work undone", kind_.name));
  }

 private:
  void push(decltype(Event::what) what) { context_.push_event({now_, std::move(what)}); }
  void tap(Key key) {
    push(KeyEvent{.key = key});
    push(KeyEvent{.key = key, .down = false});
  }
  std::size_t frame() {
    now_ += Seconds(1.0 / 60);
    const FrameOutput& output =
        context_.run_frame({.size = {3840, 2160}, .now = now_}, [&](Ui& ui) {
          editor_ = code_editor(ui, "Code", document_, options_).id;
          options_.open = CodeTool::None;
        });
    unsettled_ = unsettled_ || output.unsettled;
    // A screen reader's bridge reads the tree after each frame.
    if (kind_.assisted && context_.semantic_tree().children.at(0).value.empty()) {
      throw std::runtime_error("the editor has no text for a screen reader");
    }
    const auto quads = std::as_bytes(std::span(output.frame.ui.quads));
    upload_.assign(quads.begin(), quads.end());
    return upload_.size();
  }
  void settle() {
    do {
      unsettled_ = false;
      frame();
    } while (unsettled_);
  }

  CodeCase kind_;
  CodeDocument document_;
  CodeOptions options_{.lexer = lex_c, .autofocus = true};
  Context context_;
  Seconds now_{};
  Id editor_ = Id::None;
  CodePlace place_;
  std::string line_;
  std::uint64_t revision_ = 0;
  bool unsettled_ = false;
  std::vector<std::byte> upload_;
};

}  // namespace

std::vector<Benchmark> code_benchmarks() {
  std::vector<Benchmark> all;
  for (const CodeCase& kind : {CodeCase{"code", "x"},
                               {"code-enter"},
                               {.name = "code-comment", .typed = "/*", .at_top = true},
                               {.name = "code-bracket", .typed = "{", .at_top = true},
                               {.name = "code-find", .typed = "x", .finding = true},
                               {.name = "code-reader", .typed = "x", .assisted = true}}) {
    all.push_back({kind.name, "a thousand lines", [kind] {
                     return Contest{.zui = std::make_shared<Keystrokes>(kind, 1'000'000),
                                    .baseline = std::make_shared<Keystrokes>(kind, 1000),
                                    .steps_per_turn = 10};
                   }});
  }
  return all;
}

}  // namespace zui::bench
