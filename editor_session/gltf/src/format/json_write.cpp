#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

#include "fields.hpp"
#include "json.hpp"

namespace zui::gltf::detail {
namespace {

class Writer {
 public:
  struct Stream {
    FunctionRef<Json(std::size_t)> resolve;
    FunctionRef<void(std::string_view)> output;
  };

  explicit Writer(const JsonStyle& style, const Stream* stream = nullptr)
      : style_(style), stream_(stream) {}

  void value(const Json& json) {
    if (const auto* text = json.as<std::string>()) return string(*text);
    if (const auto* whole = json.as<std::int64_t>()) return digits(*whole);
    if (json.as<double>()) return real(json);
    if (json.as<Json::Array>()) return array(json.items());
    if (json.as<Json::Object>()) return object(json.members());
    if (const auto* later = json.as<Json::Deferred>()) {
      if (!stream_) refuse(json, "is missing");
      value(stream_->resolve(later->number));
    } else if (const auto* longer = json.as<Json::LongInteger>()) {
      out_ += longer->digits;
    } else if (const auto* flag = json.as<bool>()) {
      out_ += *flag ? "true" : "false";
    } else {
      out_ += "null";
    }
  }

  /// The text that no stream has had.
  std::string finish() {
    break_line();
    return std::move(out_);
  }

 private:
  template <class Number>
  void digits(Number number) {
    std::array<char, 32> buffer{};
    out_.append(buffer.data(),
                std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr);
  }

  void real(const Json& json) {
    const double number = *json.as<double>();
    if (!std::isfinite(number)) refuse(json, "is not a finite number");
    const std::size_t start = out_.size();
    digits(number);
    if (out_.find_first_of(".e", start) == std::string::npos) out_ += ".0";
  }

  // Nearly all strings are plain keys, for which the library's set-up would be most of the work.
  void string(std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
      out_.append(1, '"').append(text) += '"';
    } else {
      out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }

  void array(std::span<const Json> items) {
    const bool one_line =
        items.empty() || (style_.numbers_on_one_line && items.front().number().has_value());
    out_ += '[';
    ++depth_;
    for (const Json& item : items) {
      if (&item != items.data()) out_ += one_line && !style_.indent.empty() ? ", " : ",";
      if (!one_line) break_line();
      value(item);
      drain();
    }
    --depth_;
    if (!one_line) break_line();
    out_ += ']';
  }

  void object(std::span<const JsonMember> members) {
    out_ += '{';
    ++depth_;
    for (const JsonMember& member : members) {
      if (&member != members.data()) out_ += ',';
      break_line();
      string(member.key);
      out_ += style_.indent.empty() ? ":" : ": ";
      value(member.value);
    }
    --depth_;
    if (!members.empty()) break_line();
    out_ += '}';
  }

  void drain() {
    constexpr std::size_t piece = 1U << 18U;
    if (!stream_ || out_.size() < piece) return;
    stream_->output(out_);
    out_.clear();
  }

  void break_line() {
    if (style_.indent.empty()) return;
    out_ += style_.newline;
    for (int i = 0; i < depth_; ++i) out_ += style_.indent;
  }

  const JsonStyle& style_;
  const Stream* stream_;
  std::string out_;
  int depth_ = 0;
};

/// Whether the first array of numbers in `text` starts on the line of its bracket.
bool has_numbers_on_one_line(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  for (auto bracket = text.find('['); bracket != none; bracket = text.find('[', bracket + 1)) {
    const auto first = text.find_first_not_of(" \t\r\n", bracket + 1);
    if (first != none && text[first] >= '0' && text[first] <= '9') {
      return text.substr(bracket, first - bracket).find('\n') == none;
    }
  }
  return true;
}

}  // namespace

JsonStyle detect_style(std::string_view text) {
  const auto brace = text.find('{');
  const std::string_view gap = text.substr(brace + 1, text.find('"') - brace - 1);
  const auto line_end = gap.rfind('\n');
  if (line_end == std::string_view::npos) return {.indent = ""};
  const std::string_view indent = gap.substr(line_end + 1, 8);
  if (indent.find_first_not_of(" \t") != std::string_view::npos) return {};
  return {.indent = std::string(indent),
          .newline = gap.find('\r') == std::string_view::npos ? "\n" : "\r\n",
          .numbers_on_one_line = has_numbers_on_one_line(text)};
}

std::string write_json(const Json& json, const JsonStyle& style) {
  Writer writer(style);
  writer.value(json);
  return writer.finish();
}

void stream_json(const Json& json, const JsonStyle& style, FunctionRef<Json(std::size_t)> resolve,
                 FunctionRef<void(std::string_view)> output) {
  const Writer::Stream stream{resolve, output};
  Writer writer(style, &stream);
  writer.value(json);
  output(writer.finish());
}

}  // namespace zui::gltf::detail
