#include "arguments.hpp"

#include <algorithm>

#include <rapidjson/memorystream.h>

#include <zui/base/text.hpp>

#include "json.hpp"
#include "words.hpp"

namespace trace {
namespace {

constexpr std::size_t max_arguments = 500;
constexpr std::size_t max_name_bytes = 200;
constexpr std::size_t max_value_bytes = 20'000;

/// A handler of parse_json().
class Flattener {
 public:
  void add(std::string_view json) {
    earlier_ = found.size();
    path_.clear();
    rapidjson::MemoryStream stream(json.data(), json.size());
    if (!json.empty()) parse_json(stream, *this);
  }

  bool null() { return text("null", false); }
  bool text(std::string_view value, bool /*is_number*/) {
    step_in_array();
    keep(value);
    return true;
  }
  bool key(std::string_view key) {
    step((levels_.size() > 1 ? "." : "") + std::string(key));
    return true;
  }
  bool open(bool is_object) {
    step_in_array();
    levels_.push_back({.path_length = path_.size(), .is_array = !is_object});
    return true;
  }
  bool close() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.count == 0 && !levels_.empty()) keep(level.is_array ? "[]" : "{}");
    return true;
  }

  std::vector<Argument> found;
  std::size_t left_out = 0;

 private:
  struct Level {
    std::size_t path_length = 0;
    std::size_t count = 0;
    bool is_array = false;
  };

  void step(std::string_view name) {
    path_.resize(levels_.back().path_length);
    path_ += name;
    ++levels_.back().count;
  }
  void step_in_array() {
    if (!levels_.empty() && levels_.back().is_array)
      step('[' + std::to_string(levels_.back().count) + ']');
  }
  void keep(std::string_view text) {
    Argument argument{shortened(path_, max_name_bytes), shortened(text, max_value_bytes)};
    const auto end = found.begin() + static_cast<std::ptrdiff_t>(earlier_);
    if (const auto namesake = std::ranges::find(found.begin(), end, argument.name, &Argument::name);
        namesake != end) {
      *namesake = std::move(argument);
    } else if (found.size() < max_arguments) {
      found.push_back(std::move(argument));
    } else {
      ++left_out;
    }
  }

  std::vector<Level> levels_;
  std::string path_;
  /// How many were found before this text.
  std::size_t earlier_ = 0;
};

bool holds(std::string_view text, std::string_view part) {
  const auto lower = [](char letter) { return zui::lower_case(letter); };
  return !std::ranges::search(text, part, {}, lower, lower).empty();
}

/// Some writers escape even '/', '<' and all that is not ASCII, but none escapes these.
bool is_never_escaped(char letter) {
  const char lower = zui::lower_case(letter);
  return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || lower == ' ' ||
         lower == '_' || lower == '.' || lower == '-';
}

/// Looks through the values of valid JSON that has no escapes, without parsing it.
bool a_value_holds(std::string_view json, std::string_view part) {
  constexpr std::string_view between = "{}[],: \t\r\n";
  if (!holds(json, part)) return false;
  for (std::size_t at = 0; (at = json.find_first_not_of(between, at)) != json.npos;) {
    const bool quoted = json[at] == '"';
    const std::size_t begin = at + (quoted ? 1 : 0);
    const std::size_t end = json.find_first_of(quoted ? "\"" : between, begin);
    at = end + (quoted ? 1 : 0);
    const bool is_key = json[json.find_first_not_of(" \t\r\n", at)] == ':';
    if (!is_key && holds(json.substr(begin, end - begin), part)) return true;
  }
  return false;
}

}  // namespace

std::vector<Argument> arguments_of(const Trace& trace, const Event& event) {
  Flattener flattener;
  flattener.add(trace.arguments[event.record]);
  if (event.end_record != event.record) flattener.add(trace.arguments[event.end_record]);
  if (flattener.left_out > 0)
    flattener.found.push_back({"…", "and " + grouped(flattener.left_out) + " more"});
  return std::move(flattener.found);
}

bool arguments_mention(const Trace& trace, const Event& event, std::string_view text) {
  // This runs for every event at each keystroke, so it parses as few as it can.
  bool must_parse = false;
  for (const Index record : {event.record, event.end_record}) {
    const std::string_view json = trace.arguments[record];
    if (json.find('\\') != json.npos) {
      must_parse = must_parse || holds(json, text) || !std::ranges::all_of(text, is_never_escaped);
    } else if (a_value_holds(json, text)) {
      return true;
    }
    if (event.record == event.end_record) break;
  }
  return must_parse &&
         std::ranges::any_of(arguments_of(trace, event),
                             [&](const Argument& argument) { return holds(argument.value, text); });
}

std::string timestamp_text(const Trace& trace, Nanos time) {
  std::int64_t whole = trace.origin_micros + (trace.origin_nanos + time) / 1000;
  Nanos part = (trace.origin_nanos + time) % 1000;
  if (part == 0) return std::to_string(whole);
  const bool negative = whole < 0;
  if (negative) {
    whole = -(whole + 1);
    part = 1000 - part;
  }
  std::string text =
      (negative ? "-" : "") + std::to_string(whole) + '.' + std::to_string(1000 + part).substr(1);
  return text.erase(text.find_last_not_of('0') + 1);
}

}  // namespace trace
