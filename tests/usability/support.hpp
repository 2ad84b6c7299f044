#pragma once

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "support/catch.hpp"
// The matchers come after Catch2.
#include <zui/testing/catch_matchers.hpp>

#include "support/process.hpp"

namespace zui::test {

/// Makes a new folder the working one, so that a file dialog opens on nothing of the user's.
class InScratchFolder {
 public:
  InScratchFolder() { std::filesystem::current_path(scratch.path()); }
  InScratchFolder(const InScratchFolder&) = delete;
  InScratchFolder& operator=(const InScratchFolder&) = delete;
  ~InScratchFolder() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
  }

  ScratchFolder scratch;

 private:
  std::filesystem::path before_ = std::filesystem::current_path();
};

inline std::uint64_t number_from_environment(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : usual;
}

/// Runs `seeds` monkeys, which stay out of every file dialog. For a longer run, ZUI_MONKEY_SEEDS
/// and ZUI_MONKEY_FIRST_SEED set which; ZUI_MONKEY_LOG=1 prints each line before it is played.
inline void check_with_monkeys(const std::function<testing::MonkeySubject()>& make,
                               std::uint64_t seeds, testing::MonkeyOptions options) {
  // Every file dialog shows its folder under this name, whatever its title is.
  options.keep_out.emplace_back(Role::Label, "Folder");
  if (number_from_environment("ZUI_MONKEY_LOG", 0) != 0) {
    options.log = [](std::string_view line) { std::cerr << line << '\n'; };
  }
  const std::uint64_t first = number_from_environment("ZUI_MONKEY_FIRST_SEED", 1);
  const std::uint64_t end = first + number_from_environment("ZUI_MONKEY_SEEDS", seeds);
  for (options.seed = first; options.seed < end; ++options.seed) {
    CAPTURE(options.seed);
    if (options.log) options.log("# seed " + std::to_string(options.seed));
    CHECK_THAT(testing::run_monkey(make, options), testing::has_no_fault());
  }
}

}  // namespace zui::test
