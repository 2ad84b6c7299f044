#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>

namespace zui::testing {

/// One fresh instance of the UI under test. The functions must own its state, as by a shared_ptr.
struct MonkeySubject {
  UiFunction ui{};                            ///< The UI to test.
  std::function<Result<>(Harness&)> check{};  ///< Your own invariants, checked after every input.
  /// Runs before the first input, to add commands or to navigate to where the test starts.
  std::function<void(Harness&)> prepare{};
  HarnessOptions harness{};  ///< For the Harness that runs `ui`.
};

/// Options for run_monkey().
struct MonkeyOptions {
  std::uint64_t seed = 1;      ///< The same seed gives the same input to the same UI.
  std::size_t gestures = 500;  ///< How many clicks, drags, keys and so on to send.
  /// Whenever one of these nodes is shown, the monkey presses Escape until it is gone. List every
  /// dialog that could reach the user's files: the monkey will press Save and Delete.
  std::vector<Query> keep_out{};
  /// More gestures to choose from, each as lines of script: `{"key ctrl+alt+k"}`.
  std::vector<std::vector<std::string>> extra_gestures{};
  std::size_t max_replays = 500;  ///< The most replays to spend on shrinking a failure's script.
  /// Gets each line before it is played, to find the input that causes a crash.
  ScriptOutput log{};
};

/// The result of run_monkey().
struct MonkeyReport {
  std::string cause{};  ///< What went wrong. Empty if the run passed.
  /// Reproduces the failure on a fresh subject. It is minimal, unless `max_replays` ran out.
  std::string script{};
  std::size_t lines_played = 0;  ///< How many lines were played, up to any failure.

  bool passed() const { return cause.empty(); }
};

/// Fuzzes a UI with random input, with ContextOptions::check_retained on. After every input the UI
/// must settle with no diagnostic or exception, hold no capture while no button is down, and have
/// only finite rectangles. `make` is called again for each replay.
MonkeyReport run_monkey(const std::function<MonkeySubject()>& make,
                        const MonkeyOptions& options = {});

/// Formats the cause and the script. A run that passed gives an empty string.
std::string to_string(const MonkeyReport& report);

}  // namespace zui::testing
