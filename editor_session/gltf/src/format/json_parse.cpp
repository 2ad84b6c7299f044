// nlohmann/json reads the text, and its events build a Json.

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "json.hpp"

namespace zui::gltf::detail {
namespace {

/// Gathers values on a stack, so that each array and object is allocated once, at its final size.
class Builder {
 public:
  Builder(const JsonLimits& limits, FunctionRef<void(std::size_t)> admit)
      : limits_(limits), admit_(admit) {}

  bool null() { return add(Json()); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) {
    if (value > std::numeric_limits<std::int64_t>::max()) {
      return add(Json::LongInteger{std::to_string(value)});
    }
    return add(static_cast<std::int64_t>(value));
  }
  bool number_float(double value, const std::string& text) {
    const auto is_integer_part = [](char c) { return c == '-' || (c >= '0' && c <= '9'); };
    if (std::all_of(text.begin(), text.end(), is_integer_part)) return add(Json::LongInteger{text});
    return add(value);
  }
  bool string(std::string& value) {
    charge(value.size());
    return add(std::string(value));
  }
  static bool binary(nlohmann::json::binary_t& /*unused*/) { return false; }
  bool key(std::string& name) {
    charge(sizeof(std::string) + name.size());
    if (starts_.size() == 1) in_nodes_ = name == "nodes";
    keys_.push_back(name);
    return true;
  }

  bool start_array(std::size_t /*unused*/) { return open(); }
  bool start_object(std::size_t /*unused*/) {
    if (in_nodes_ && starts_.size() == 2 && ++nodes_ > limits_.nodes) return false;
    return open();
  }
  bool end_array() {
    const auto first = values_.end() - close();
    Json::Array array(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    return add(std::move(array));
  }
  bool end_object() {
    const std::ptrdiff_t count = close();
    Json::Object object;
    object.reserve(static_cast<std::size_t>(count));
    for (std::ptrdiff_t back = count; back > 0; --back) {
      object.emplace_back(
          JsonMember{std::move(keys_.end()[-back]), std::move(values_.end()[-back])});
    }
    keys_.erase(keys_.end() - count, keys_.end());
    values_.erase(values_.end() - count, values_.end());
    return add(std::move(object));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    error_position_ = position;
    error_ = error.what();
    return false;
  }

  Json take() { return std::move(values_.back()); }
  std::string describe_error(std::string_view text) const;

 private:
  template <class T>
  bool add(T&& value) {
    charge(sizeof(Json));
    values_.emplace_back(std::forward<T>(value));
    return true;
  }
  bool open() {
    starts_.push_back(values_.size());
    return starts_.size() <= limits_.depth;
  }
  void charge(std::size_t bytes) {
    constexpr std::size_t instalment = 1U << 16U;
    owed_ += bytes;
    if (owed_ >= instalment) admit_(std::exchange(owed_, 0));
  }
  /// How many values the innermost container has.
  std::ptrdiff_t close() {
    const std::size_t count = values_.size() - starts_.back();
    starts_.pop_back();
    return static_cast<std::ptrdiff_t>(count);
  }

  JsonLimits limits_;
  FunctionRef<void(std::size_t)> admit_;
  std::size_t owed_ = 0;
  bool in_nodes_ = false;
  std::size_t nodes_ = 0;
  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<std::size_t> starts_;
  std::size_t error_position_ = 0;
  std::string error_;
};

/// The library's message without its code, its position, and the token, which may be megabytes.
std::string_view cause_in(std::string_view message) {
  if (message.find("number overflow") != std::string_view::npos) return "a number is too large";
  if (const auto dash = message.find(" - "); dash != std::string_view::npos) {
    message.remove_prefix(dash + 3);
  }
  return message.substr(0, message.find("; last read"));
}

std::string Builder::describe_error(std::string_view text) const {
  if (nodes_ > limits_.nodes)
    return fmt::format("nodes: their number is over the limit of {}", limits_.nodes);
  if (error_.empty()) return fmt::format("the JSON is nested over {} deep", limits_.depth);
  if (error_position_ > text.size()) return "the file is truncated: its JSON stops short";
  const std::string_view before = text.substr(0, std::max<std::size_t>(error_position_, 1) - 1);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
  return fmt::format("bad JSON at line {}, column {}: {}", line, column, cause_in(error_));
}

}  // namespace

Result<Json> parse_json(std::string_view text, const JsonLimits& limits,
                        FunctionRef<void(std::size_t)> admit) {
  Builder builder(limits, admit);
  if (!nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder)) {
    return fail(builder.describe_error(text));
  }
  return builder.take();
}

}  // namespace zui::gltf::detail
