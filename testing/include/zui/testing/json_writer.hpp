#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include <zui/base/function_ref.hpp>

namespace zui::testing {

/// Builds one line of JSON. Numbers read back exactly, and those that are not finite are null.
/// Bytes that are not UTF-8 become U+FFFD.
///
///     testing::JsonWriter json;
///     json.object([&] { json.field("name", name); });
class JsonWriter {
 public:
  void object(FunctionRef<void()> fields);
  void array(FunctionRef<void()> items);
  /// Within an object, names the next value.
  JsonWriter& key(std::string_view name);
  template <class T>
  void field(std::string_view name, const T& content) {
    key(name).value(content);
  }

  void value(std::nullptr_t) { write("null"); }
  void value(bool flag) { write(flag ? "true" : "false"); }
  void value(double number);
  void value(float number);
  void value(std::integral auto number) { write(std::to_string(number)); }
  void value(std::string_view text);
  void value(const char* text) { value(std::string_view(text)); }
  /// Null when empty.
  template <class T>
  void value(const std::optional<T>& content) {
    content ? value(*content) : value(nullptr);
  }
  /// Any range of values, as an array.
  template <std::ranges::range Range>
    requires(!std::convertible_to<const Range&, std::string_view>)
  void value(const Range& items) {
    array([&] {
      for (const auto& item : items) value(item);
    });
  }

  const std::string& text() const { return text_; }

 private:
  void write(std::string_view token);
  void enclose(std::string_view open, FunctionRef<void()> body, char close);

  std::string text_;
  bool after_value_ = false;
};

}  // namespace zui::testing
