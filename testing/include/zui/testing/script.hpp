#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/testing/driver.hpp>

namespace zui::testing {

class ScriptCall;

/// A command that scripts can use, for App::add_command or ScriptPlayer::add.
struct ScriptCommand {
  static constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

  /// The name: one word, or two, as "move handle". Where both match a line, the longer wins.
  std::string name{};
  /// What follows the name, as error messages show it: "X Y Z". Default: nothing.
  std::string usage{};
  /// The fewest words that may follow the name. With fewer, the line fails without calling `run`.
  std::size_t min_words = 0;
  /// The most words that may follow the name, or `any_number`.
  std::size_t max_words = 0;
  /// Does the command, between frames; then the UI settles. An error is given the file and line.
  std::function<Result<>(ScriptCall&)> run{};
  /// Whether the rest of the line is one word, with or without quotes.
  bool takes_text = false;
  /// Whether the command changes nothing that the UI shows, so that no frame is run for its sake.
  bool only_looks = false;
};

/// Takes each line that a script prints, without its newline.
using ScriptOutput = std::function<void(std::string_view line)>;

/// One line of a script, as its command gets it.
class ScriptCall {
 public:
  ScriptCall(const ScriptCommand& command, std::vector<std::string> words, Driver& driver,
             const ScriptOutput& output)
      : command_(&command), words_(std::move(words)), driver_(&driver), output_(&output) {}

  /// The words after the command's name, without their quotes and escapes.
  std::span<const std::string> words() const { return words_; }
  /// One of words(), or an empty string past the last.
  std::string_view word(std::size_t index) const;

  /// Reads a word as a finite number. The error shows the word and the command's usage.
  Result<double> number(std::size_t index) const;
  /// Reads `Count` numbers, from `first` on.
  template <std::size_t Count>
  Result<std::array<double, Count>> numbers(std::size_t first = 0) const {
    std::array<double, Count> values{};
    for (std::size_t index = 0; index < Count; ++index) {
      const Result<double> value = number(first + index);
      if (!value) return fail(value.error());
      values[index] = *value;
    }
    return values;
  }
  /// Returns the index of a word among `choices`. The error lists them.
  Result<std::size_t> choice(std::size_t index,
                             std::initializer_list<std::string_view> choices) const;
  /// A failure that gives `problem` and the command's usage.
  tl::unexpected<Error> misuse(std::string_view problem) const;

  /// Queues a pointer move, in logical window pixels.
  void move_pointer(Vec2d position) { driver_->move_to(position); }
  /// Settles now, for a command that must see how the work it started has ended.
  Result<> settle() { return driver_->settle(); }
  /// Prints one line, as from a JsonWriter.
  void print(std::string_view json) const { (*output_)(json); }
  Driver& driver() { return *driver_; }

 private:
  const ScriptCommand* command_;
  std::vector<std::string> words_;
  Driver* driver_;
  const ScriptOutput* output_;
};

/// Plays scripts, as docs/scripts.md describes them, through a Driver that outlives it.
class ScriptPlayer {
 public:
  ScriptPlayer(Driver& driver, ScriptOutput output);
  ScriptPlayer(const ScriptPlayer&) = delete;
  ScriptPlayer& operator=(const ScriptPlayer&) = delete;

  /// Adds a command, or replaces the one with that name.
  void add(ScriptCommand command);

  /// Runs one line, which may be blank or a comment, and settles.
  Result<> run_line(std::string_view line);
  /// Runs each line of `script` until one fails, with "`name`:line: cause".
  Result<> play(std::string_view script, std::string_view name = "script");

 private:
  Result<const ScriptCommand*> take_command(std::string_view& line) const;
  Result<> wait(const ScriptCall& call);
  Result<> finish_click(std::string_view next);

  Driver* driver_;
  ScriptOutput output_;
  std::vector<ScriptCommand> commands_;
  /// How long transitions ran on after the last command, which a `wait` counts as waited.
  Seconds overrun_{};
  bool after_click_ = false;
};

}  // namespace zui::testing
