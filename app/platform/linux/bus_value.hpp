#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

struct DBusMessage;

namespace zui::detail {

/// A D-Bus value. Reading one never fails: what is absent, or of another type, is empty or zero.
struct BusValue {
  /// Its signature. Values that were read have none, and their variants are unwrapped.
  std::string type{};
  /// A string, an object path or an array of bytes.
  std::string text{};
  /// An integer or a boolean.
  std::int64_t number = 0;
  /// The parts of an array, a struct, a dictionary's entry or a variant.
  std::vector<BusValue> items{};

  const BusValue& at(std::size_t index) const;
  /// In a dictionary.
  const BusValue& find(std::string_view key) const;
};

/// What is not UTF-8 becomes U+FFFD, since libdbus would end the process.
BusValue bus_string(std::string_view text);
/// With a closing zero, as paths are sent.
BusValue bus_bytes(std::string_view bytes);
BusValue bus_bool(bool value);
BusValue bus_int(std::int32_t value);
BusValue bus_uint(std::uint32_t value);
BusValue bus_struct(std::vector<BusValue> members);
BusValue bus_array(std::string_view item_type, std::vector<BusValue> items);
/// An item of an array of "{sv}".
BusValue bus_option(std::string_view key, BusValue value);

void append_arguments(DBusMessage* message, const std::vector<BusValue>& arguments);
/// All of them, as the items of one value.
BusValue read_arguments(DBusMessage* message);

}  // namespace zui::detail
