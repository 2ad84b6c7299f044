// A code editor, with colours, breakpoints, errors and completions. Ctrl+F finds, Ctrl+H replaces
// and Ctrl+G goes to a line. Tab indents; after Escape, it moves on.

#include <string>
#include <vector>

#include <zui/ui/widgets/code_editor.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr std::string_view shader = R"(#version 450
/* Lights a surface with one lamp. */
uniform vec3 light_direction;

vec3 shade(vec3 normal, vec3 albedo) {
  float amount = dot(normal, light_direction);
  if (amount <= 0.0) {
    return albedo * ambiant;
  }
  return albedo * amount;  // Lambert's law
}
)";

// A stand-in for a compiler, which runs whenever an edit is committed.
void check(CodeDocument& source) {
  std::vector<CodeProblem> problems;
  for (std::size_t line = 0; line < source.line_count() && problems.size() < 100; ++line) {
    if (const auto at = source.line(line).find("ambiant"); at != std::string_view::npos) {
      problems.push_back({.from = {line, at}, .message = "not declared"});
    }
  }
  source.set_problems(problems);
}

void complete_glsl(Completions& list) {
  for (const char* name : {"clamp", "cross", "dot", "length", "mix", "normalize", "reflect"}) {
    list.add(name, "function");
  }
  for (const char* name : {"albedo", "ambient", "amount", "light_direction", "normal"}) {
    list.add(name, "variable");
  }
}

CodeDocument sample() {
  CodeDocument source(shader);
  source.add_mark({.line = 5});
  check(source);
  return source;
}

}  // namespace

void code_page(Ui& ui) {
  struct Data {
    CodeDocument source = sample();
    std::string settings =
        "{\n  \"name\": \"Crate\",\n  \"size\": [1, 0.5, 2],\n  \"solid\": true\n}";
    std::string city;
  };
  auto& data = state<Data>(ui);

  example(ui, "A document", [&] {
    const CodeResponse edit = code_editor(
        ui, "Shader", data.source,
        {.height = 250, .lexer = lex_c, .clickable_marks = true, .complete = complete_glsl});
    if (edit.mark_clicked) data.source.toggle_mark({.line = *edit.mark_clicked});
    if (edit.committed) check(data.source);
    row(ui, {.width = grow(), .gap = 8}, [&] {
      label(ui, "Line " + std::to_string(edit.caret.line + 1), {.width = grow()});
      if (button(ui, "Reset", {.disabled = !data.source.modified()})) data.source = sample();
    });
  });
  example(ui, "A string",
          [&] { code_editor(ui, "Settings", data.settings, {.height = 110, .lexer = lex_json}); });
  example(ui, "Completions in a field", [&] {
    const auto cities = [](Completions& list) {
      for (const char* city : {"Lagos", "Lima", "Lisbon", "London", "São Paulo", "Seoul"}) {
        list.add(city);
      }
    };
    text_field(ui, "City", data.city, {.complete = cities});
    note(ui, "Down moves into the list. Enter takes only what you have moved to.");
  });
}

}  // namespace gallery
