#include <algorithm>
#include <utility>

#include <zui/base/text.hpp>
#include <zui/testing/query.hpp>
#include <zui/testing/script.hpp>

#include "builtin_commands.hpp"
#include "lexer.hpp"
#include "words.hpp"

namespace zui::testing {
namespace {

using detail::excerpt;

constexpr double max_wait_ms = 1e9;

std::string usage_of(const ScriptCommand& command) {
  return command.usage.empty() ? command.name : command.name + ' ' + command.usage;
}

/// The usage of each command that starts with that word.
std::string forms_of(std::span<const ScriptCommand> commands, std::string_view word) {
  std::string forms;
  for (const ScriptCommand& command : commands) {
    if (command.name.substr(0, command.name.find(' ')) != word) continue;
    forms += (forms.empty() ? "" : ", or ") + usage_of(command);
  }
  return forms;
}

}  // namespace

std::string_view ScriptCall::word(std::size_t index) const {
  return index < words_.size() ? words_[index] : std::string_view();
}

Result<double> ScriptCall::number(std::size_t index) const {
  if (index >= words_.size()) return misuse("a number is missing");
  if (const std::optional<double> value = os::read_number(words_[index])) return *value;
  return misuse(excerpt(words_[index]) + " is not a finite number");
}

Result<std::size_t> ScriptCall::choice(std::size_t index,
                                       std::initializer_list<std::string_view> choices) const {
  const auto chosen = std::ranges::find(choices, word(index));
  if (chosen != choices.end()) return static_cast<std::size_t>(chosen - choices.begin());
  std::string listed;
  for (const std::string_view name : choices) (listed += listed.empty() ? "" : ", ") += name;
  return fail(excerpt(word(index)) + " is not one of " + listed);
}

tl::unexpected<Error> ScriptCall::misuse(std::string_view problem) const {
  return fail(std::string(problem) + "; write " + usage_of(*command_));
}

ScriptPlayer::ScriptPlayer(Driver& driver, ScriptOutput output)
    : driver_(&driver), output_(std::move(output)), commands_(detail::builtin_commands()) {
  add({"wait", "MS", 1, 1, [this](ScriptCall& call) { return wait(call); }, false, true});
}

// Transitions run during a real pause too, so a recorded double-click stays within its time.
Result<> ScriptPlayer::wait(const ScriptCall& call) {
  const Result<double> milliseconds = call.number(0);
  if (!milliseconds) return fail(milliseconds.error());
  if (*milliseconds < 0 || *milliseconds > max_wait_ms) {
    return call.misuse("the time must be from 0 to " + detail::spell(max_wait_ms));
  }
  return driver_->run_until(driver_->now() - overrun_ + Seconds(*milliseconds / 1000));
}

// A slider commits a click once no second one can follow.
Result<> ScriptPlayer::finish_click(std::string_view next) {
  const bool clicked = std::exchange(after_click_, next == "click");
  if (!clicked || next == "click" || next == "press" || next == "wait") return {};
  const SemanticNode root = driver_->tree();
  const auto sliders = Query(Role::Slider).find_all(root);
  if (std::ranges::none_of(sliders, &SemanticNode::focused)) return {};
  return driver_->run_until(driver_->now() + Seconds(0.5));
}

void ScriptPlayer::add(ScriptCommand command) {
  std::erase_if(commands_, [&](const ScriptCommand& other) { return other.name == command.name; });
  commands_.push_back(std::move(command));
}

Result<const ScriptCommand*> ScriptPlayer::take_command(std::string_view& line) const {
  const std::string first(detail::take_bare_word(line));
  if (first.empty()) return nullptr;
  std::string_view rest = line;
  const std::string both = first + ' ' + std::string(detail::take_bare_word(rest));
  for (const std::string& name : {both, first}) {
    const auto command = std::ranges::find(commands_, name, &ScriptCommand::name);
    if (command == commands_.end()) continue;
    if (name == both) line = rest;
    return &*command;
  }

  const std::string forms = forms_of(commands_, first);
  if (!forms.empty()) return fail(first + ": write " + forms);
  std::vector<std::string> names;
  names.reserve(commands_.size());
  for (const ScriptCommand& command : commands_) names.push_back(command.name);
  return fail("unknown command " + excerpt(first) + "; the nearest is " +
              excerpt(detail::nearest(first, names, 1).front()));
}

Result<> ScriptPlayer::run_line(std::string_view line) {
  const Result<std::string_view> utf8 = os::utf8_text(line);
  if (!utf8) return fail(utf8.error());
  line = *utf8;
  const Result<const ScriptCommand*> found = take_command(line);
  if (!found) return fail(found.error());
  if (*found == nullptr) return {};
  const ScriptCommand& command = **found;
  const auto blame = [&](const Error& error) { return Error{command.name + ": " + error.message}; };

  auto words = command.takes_text ? detail::as_text(line) : detail::split_words(line);
  if (!words) return fail(blame(words.error()));
  if (words->size() < command.min_words || words->size() > command.max_words) {
    const std::string problem = words->size() < command.min_words ? "too few" : "too many";
    const std::string forms = forms_of(commands_, command.name);
    return fail(blame({problem + " words; write " + (forms.empty() ? usage_of(command) : forms)}));
  }

  if (const Result<> ended = finish_click(command.name); !ended) return fail(blame(ended.error()));
  driver_->set_time(driver_->now() + Driver::tick);
  ScriptCall call(command, std::move(*words), *driver_, output_);
  if (const Result<> ran = command.run(call); !ran) return fail(blame(ran.error()));
  const Seconds acted = driver_->now();
  const Result<> settled = command.only_looks ? driver_->catch_up() : driver_->settle();
  overrun_ = driver_->now() - acted;
  return settled.map_error(blame);
}

Result<> ScriptPlayer::play(std::string_view script, std::string_view name) {
  for (std::size_t number = 1; !script.empty(); ++number) {
    if (const Result<> ran = run_line(take_line(script)); !ran) {
      return fail(std::string(name) + ':' + std::to_string(number) + ": " + ran.error().message);
    }
  }
  return {};
}

}  // namespace zui::testing
