#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

namespace zui::gltf::detail {

struct JsonMember;

/// A JSON value that keeps the order of its keys and every digit of its integers. Objects are plain
/// lists, so building one takes linear time however many keys it has.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<JsonMember>;
  /// The digits of an integer too long for std::int64_t.
  struct LongInteger {
    std::string digits;
    friend bool operator==(const LongInteger&, const LongInteger&) = default;
  };
  /// Stands for a value that stream_json() asks for by `number`. It reads as having no members.
  struct Deferred {
    std::size_t number = 0;
    friend bool operator==(const Deferred&, const Deferred&) = default;
  };
  using Value = std::variant<std::monostate, bool, std::int64_t, double, LongInteger, std::string,
                             Array, Object, Deferred>;

  // Out of line, so that the variant's special members are compiled once.
  Json() noexcept;
  Json(bool value) noexcept;
  Json(std::int64_t value) noexcept;
  Json(int value) noexcept : Json(std::int64_t{value}) {}
  Json(std::size_t value) noexcept : Json(static_cast<std::int64_t>(value)) {}
  Json(double value) noexcept;
  Json(LongInteger value) noexcept;
  Json(std::string value) noexcept;
  Json(const char* value) : Json(std::string(value)) {}
  Json(Array value) noexcept;
  Json(Object value) noexcept;
  Json(Deferred value) noexcept;
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  /// The value if it is a T, else null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&value_);
  }
  /// The value of any kind of number.
  std::optional<double> number() const;

  /// Empty unless this is an array, or an object.
  std::span<const Json> items() const;
  std::span<Json> items();
  std::span<const JsonMember> members() const;
  std::span<JsonMember> members();

  /// Null when this is no object or lacks the key. Of repeated keys, the last counts.
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);
  /// The items of the array under `key`, if there is one.
  std::span<const Json> items(std::string_view key) const;
  std::span<Json> items(std::string_view key);

  /// The member, added as null at the end if need be. Any other value becomes an object first,
  /// except that a Deferred one, which would be lost, throws a Fault.
  Json& operator[](std::string_view key);
  void erase(std::string_view key);
  /// Returns the new item's index. Any other value becomes an array first.
  std::size_t append(Json item);

  /// Objects are equal only with their keys in the same order.
  bool operator==(const Json& other) const;

 private:
  Value value_;
};

struct JsonMember {
  std::string key;
  Json value;
  friend bool operator==(const JsonMember&, const JsonMember&) = default;
};

/// How a file lays out its JSON, so that saving it gives a short textual difference.
struct JsonStyle {
  /// With none, everything is on one line.
  std::string indent = "  ";
  std::string newline = "\n";
  bool numbers_on_one_line = true;
};

struct JsonLimits {
  std::size_t depth = 0;
  /// For the objects in the top-level array "nodes".
  std::size_t nodes = 0;
};

/// Parses UTF-8 text, and stops as soon as it passes a limit. `admit` hears of the memory that the
/// values take, a little at a time, and may throw to stop the work.
Result<Json> parse_json(std::string_view text, const JsonLimits& limits,
                        FunctionRef<void(std::size_t)> admit);
JsonStyle detect_style(std::string_view text);
/// Numbers read back exactly. Bytes that are not UTF-8 become U+FFFD. Throws a Fault on a number
/// that is not finite.
std::string write_json(const Json& json, const JsonStyle& style);
/// The same, handed to `output` in pieces, with what `resolve` gives for each Deferred value.
void stream_json(const Json& json, const JsonStyle& style, FunctionRef<Json(std::size_t)> resolve,
                 FunctionRef<void(std::string_view)> output);

}  // namespace zui::gltf::detail
