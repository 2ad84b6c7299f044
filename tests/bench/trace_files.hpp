#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>

#include <fmt/os.h>

namespace zui::bench {

inline constexpr std::array<std::string_view, 7> trace_shapes{
    "plain", "shuffled", "threads", "names", "deep", "async", "counters"};

/// Writes `count` events of about 150 bytes, where `count` is a power of ten. Returns how many
/// spans they make.
inline std::uint64_t write_trace(const std::string& path, std::string_view shape,
                                 std::uint64_t count) {
  const bool paired = shape == "shuffled" || shape == "async";
  fmt::ostream file = fmt::output_file(path);
  file.print(R"({{"traceEvents":[)");
  for (std::uint64_t written = 0; written < count; ++written) {
    // A factor that shares none with `count` visits every event once, and far apart.
    const std::uint64_t at =
        shape == "plain" ? written : (written * 6'180'339 + written * written % count * 20) % count;
    const std::uint64_t span = paired ? at / 2 : at;
    const std::uint64_t threads = shape == "threads" ? 10'000 : shape == "plain" ? 8 : 1;
    const std::uint64_t call = span / threads;
    const std::uint64_t depth = shape == "deep" ? call : call % 8;
    const std::uint64_t begin = 1'700'000'000'000'000 + (call - depth) * 10 + depth;
    const std::uint64_t length = (shape == "deep" ? 2 * count : 70) - 2 * depth;
    std::string_view phase = shape == "counters" ? "C" : "X";
    if (paired) phase = std::string_view(shape == "async" ? "be" : "BE").substr(at % 2, 1);
    file.print(
        R"({{"name":"Renderer::step {}","cat":"engine","ph":"{}","pid":4211,"tid":{},"ts":{}.125,)",
        shape == "names" ? span : span % 499, phase, span % threads,
        paired && at % 2 == 1 ? begin + length : begin);
    if (phase == "X") file.print(R"("dur":{}.5,)", length);
    if (shape == "async") file.print(R"("id":"{:#x}",)", span);
    file.print(R"("args":{{"frame":{},"file":"src/render.cpp"}}}},{})", span, '\n');
  }
  file.print("{{}}]}}\n");
  return shape == "counters" ? 0 : paired ? count / 2 : count;
}

}  // namespace zui::bench
