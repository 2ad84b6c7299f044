#pragma once

// Checked reads of a document's values. A bad value throws a Fault, which load and save turn into
// an Error. It holds only the value's address, so that no path is built for a good file.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "json.hpp"

namespace zui::gltf::detail {

struct Fault {
  /// The value at fault, if there is one.
  const Json* where = nullptr;
  std::string cause;
};

[[noreturn]] void refuse(std::string cause);
[[noreturn]] void refuse(const Json& where, std::string cause);
/// The fault as "nodes[3].mesh: cause". The value must still be alive.
std::string describe(const Fault& fault, const Json& root);
/// Text from a file, in quotes and cut to a length that fits a message.
std::string in_quotes(std::string_view text);

/// A whole number from 0 to 2^53, which may be written as 2.0.
std::size_t to_size(const Json& value);
/// An index into the array named `table`, which has `count` items.
std::size_t to_index(const Json& value, std::string_view table, std::size_t count);

// In what follows, a member that is null counts as absent, and one of the wrong type is refused.

const Json* optional_member(const Json& object, std::string_view key);
const Json& required_member(const Json& object, std::string_view key);
/// An empty object stands in for an absent one.
const Json& object_at(const Json& object, std::string_view key);
std::span<const Json> array_at(const Json& object, std::string_view key);
std::span<const Json> objects_at(const Json& object, std::string_view key);
/// The object under "extensions" and then `name`, or null.
const Json* extension_of(const Json& object, std::string_view name);

std::string_view text_at(const Json& object, std::string_view key, std::string_view fallback = {});
bool flag_at(const Json& object, std::string_view key, bool fallback = false);
double number_at(const Json& object, std::string_view key, double fallback);
float float_at(const Json& object, std::string_view key, float fallback);
std::size_t size_at(const Json& object, std::string_view key);
std::size_t size_at(const Json& object, std::string_view key, std::size_t fallback);
std::optional<std::size_t> index_at(const Json& object, std::string_view key,
                                    std::string_view table, std::size_t count);
/// Fills all of `numbers` from an array of that length.
void read_numbers(const Json& array, std::span<double> numbers);

template <std::size_t N>
std::array<double, N> numbers_at(const Json& object, std::string_view key,
                                 std::array<double, N> fallback) {
  if (const Json* array = optional_member(object, key)) read_numbers(*array, fallback);
  return fallback;
}

/// The shortest decimal that reads back as `value`: 0.8 rather than 0.800000011920929.
Json from_float(float value);
Json from_floats(std::span<const float> values);
Json from_doubles(std::span<const double> values);
/// Sets a list, or removes it when it is empty: glTF forbids empty arrays.
void set_list(Json& object, std::string_view key, Json::Array items);
/// Removes a member, and then its holder `object[holder]` if that leaves it empty.
void erase_within(Json& object, std::string_view holder, std::string_view key);

}  // namespace zui::gltf::detail
