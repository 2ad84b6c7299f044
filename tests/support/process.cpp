#include "support/process.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <zui/base/path.hpp>

namespace zui::test {

bool eventually(FunctionRef<bool()> condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

std::string read_text(const std::string& path) {
  const std::ifstream file(to_path(path), std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

ScratchFolder::ScratchFolder() : root_(make_temporary_folder()) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(to_path(root_), ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view content) const {
  std::ofstream file(to_path(path(name)), std::ios::binary);
  if (!(file << content << std::flush)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

Words ScratchFolder::files() const {
  Words names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(to_path(root_))) {
    if (entry.is_regular_file()) names.push_back(path_text(entry.path()).substr(root_.size() + 1));
  }
  std::ranges::sort(names);
  return names;
}

std::string Process::next_line() {
  std::string text;
  std::size_t end = 0;
  const bool over = eventually([&] {
    const bool ended = !running();
    text = output();
    end = text.find('\n', output_read_);
    return end != std::string::npos || ended;
  });
  if (end == std::string::npos) {
    throw std::runtime_error(name_ + (over ? " ended" : " printed no line") + ":\n" + errors());
  }
  const std::size_t start = std::exchange(output_read_, end + 1);
  return text.substr(start, end - start);
}

int Process::wait() {
  if (eventually([this] { return !running(); })) return *status_;
  throw std::runtime_error(name_ + " does not end:\n" + errors());
}

Outcome run_program(const Words& command, std::string_view input, const Words& environment) {
  Process process(command, environment);
  process.send(input);
  process.close_input();
  return {process.wait(), process.output(), process.errors()};
}

}  // namespace zui::test
