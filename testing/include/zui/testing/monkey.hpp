#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <zui/testing/harness.hpp>

namespace zui::testing {

/// One fresh copy of the UI under test. The functions own its state, as through a shared_ptr.
struct MonkeySubject {
  UiFunction ui{};
  /// Invariants of your own, checked after every input.
  std::function<Result<>(Harness&)> check{};
  /// Runs before the first input, to add commands or to go to where the test starts.
  std::function<void(Harness&)> prepare{};
  HarnessOptions harness{};
};

struct MonkeyOptions {
  /// The same seed gives the same input to the same UI.
  std::uint64_t seed = 1;
  /// How many clicks, drags, keys and so on. Each is a line or a few of script.
  std::size_t gestures = 500;
  /// Whenever one of these is shown, Escape is pressed until it has gone, before any other input.
  /// Name here every dialog that could reach the user's files.
  std::vector<Query> keep_out{};
  /// Gestures to choose from besides the monkey's own, each as its lines: `{"key ctrl+alt+k"}`.
  std::vector<std::vector<std::string>> extra_gestures{};
  /// How many times a failure may be replayed to shorten its script.
  std::size_t max_replays = 500;
  /// Hears of each line before it is played, which is how to find the way to a crash.
  ScriptOutput log{};
};

struct MonkeyReport {
  /// What went wrong. It is empty if nothing did.
  std::string cause{};
  /// What leads a fresh subject to it. Unless the replays ran out, no one line can be left out.
  std::string script{};
  /// How many lines were played before it, or in all.
  std::size_t lines_played = 0;

  bool passed() const { return cause.empty(); }
};

/// Sends random input to a subject, with ContextOptions::check_retained on. After every input the
/// UI must settle with no diagnostic or exception, hold no capture while no button is down, and
/// have only finite rectangles. `make` is called again for each replay.
MonkeyReport run_monkey(const std::function<MonkeySubject()>& make,
                        const MonkeyOptions& options = {});

/// The cause and the script, or nothing for a run that passed.
std::string to_string(const MonkeyReport& report);

}  // namespace zui::testing
