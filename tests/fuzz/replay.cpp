// Stands in for libFuzzer in an ordinary build: plays each file of a corpus once.

#include <cstddef>
#include <filesystem>
#include <iostream>

#include "support/process.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size);

int main(int argc, char** argv) try {
  int played = 0;
  for (const auto& file : std::filesystem::directory_iterator(argv[argc - 1])) {
    std::cout << file.path().string() << '\n' << std::flush;
    const std::string input = zui::test::read_text(file.path().string());
    LLVMFuzzerTestOneInput(input.data(), input.size());
    ++played;
  }
  return played > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
