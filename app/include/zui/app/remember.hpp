#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <zui/base/color.hpp>
#include <zui/base/function_ref.hpp>
#include <zui/base/rect.hpp>
#include <zui/ui/settings_reader.hpp>
#include <zui/ui/ui.hpp>
#include <zui/ui/widgets/table.hpp>

namespace zui {

/// Writes values as the words that a SettingsReader reads, all on one line.
class SettingsWriter {
 public:
  /// Appends to `line`, which must outlive the writer.
  explicit SettingsWriter(std::string& line) : line_(line) {}

  /// A constant such as `on`, with no blank or quote in it.
  void word(std::string_view word);
  /// Any bytes, in quotes.
  void text(std::string_view text);

 private:
  std::string& line_;
};

namespace detail {
void write_integer(SettingsWriter& writer, std::int64_t value);
void write_integer(SettingsWriter& writer, std::uint64_t value);
std::int64_t read_integer(SettingsReader& reader, std::int64_t least, std::int64_t most);
std::uint64_t read_integer(SettingsReader& reader, std::uint64_t least, std::uint64_t most);

template <class T>
using WideInteger = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
}  // namespace detail

// What remember() can store. For a type of your own, declare such a pair in its namespace.

void write_setting(SettingsWriter& writer, bool value);
void read_setting(SettingsReader& reader, bool& value);
void write_setting(SettingsWriter& writer, float value);
void read_setting(SettingsReader& reader, float& value);
void write_setting(SettingsWriter& writer, double value);
void read_setting(SettingsReader& reader, double& value);
void write_setting(SettingsWriter& writer, const std::string& value);
void read_setting(SettingsReader& reader, std::string& value);
void write_setting(SettingsWriter& writer, Color value);
void read_setting(SettingsReader& reader, Color& value);
/// It would be written as a bool. Use SettingsWriter::text().
void write_setting(SettingsWriter& writer, const char* value) = delete;

template <std::integral T>
void write_setting(SettingsWriter& writer, T value) {
  detail::write_integer(writer, detail::WideInteger<T>{value});
}
template <std::integral T>
void read_setting(SettingsReader& reader, T& value) {
  using Wide = detail::WideInteger<T>;
  value = static_cast<T>(detail::read_integer(reader, Wide{std::numeric_limits<T>::min()},
                                              Wide{std::numeric_limits<T>::max()}));
}

template <class T>
  requires std::is_enum_v<T>
void write_setting(SettingsWriter& writer, T value) {
  write_setting(writer, static_cast<std::underlying_type_t<T>>(value));
}
template <class T>
  requires std::is_enum_v<T>
void read_setting(SettingsReader& reader, T& value) {
  std::underlying_type_t<T> number{};
  read_setting(reader, number);
  value = static_cast<T>(number);
}

template <class T>
void write_setting(SettingsWriter& writer, const BasicVec2<T>& value) {
  write_setting(writer, value.x);
  write_setting(writer, value.y);
}
template <class T>
void read_setting(SettingsReader& reader, BasicVec2<T>& value) {
  read_setting(reader, value.x);
  read_setting(reader, value.y);
}

template <class T>
void write_setting(SettingsWriter& writer, const std::vector<T>& values) {
  writer.word("[");
  for (const T& value : values) write_setting(writer, value);
  writer.word("]");
}
template <class T>
void read_setting(SettingsReader& reader, std::vector<T>& values) {
  values.clear();
  if (reader.word() != "[") reader.expected("[");
  while (reader.status() && SettingsReader(reader).word() != "]") {
    T value{};
    read_setting(reader, value);
    values.push_back(std::move(value));
  }
  reader.word();
}

namespace detail {
/// `variable` only tells one caller from another. `read` must change nothing if it notes a fault.
void remember(Ui& ui, std::string_view name, const void* variable,
              FunctionRef<void(SettingsWriter&)> write, FunctionRef<void(SettingsReader&)> read,
              CallSite site);
/// Notes a fault unless the line is at its end. Returns whether there is no fault.
bool end_of_setting(SettingsReader& reader);
}  // namespace detail

/// Keeps a variable between runs, in the Settings that run the UI, such as the App's. Call it in
/// every pass in which the variable is used, before that use. The first call replaces the variable
/// with what was saved under `name`, if anything; from then on, changes are saved.
///
///     remember(ui, "zoom", zoom);
template <class T>
void remember(Ui& ui, std::string_view name, T& variable, CallSite site = CallSite::current()) {
  const auto write = [&](SettingsWriter& writer) { write_setting(writer, variable); };
  const auto read = [&](SettingsReader& reader) {
    T stored = variable;
    read_setting(reader, stored);
    if (detail::end_of_setting(reader)) variable = std::move(stored);
  };
  detail::remember(ui, name, &variable, write, read, site);
}

/// Keeps a table's layout between runs, as remember() does. It goes by the names of the columns, so
/// the program may add, remove or reorder them. After a sort is restored, table() reports
/// `sort_changed`.
///
///     const TableColumn columns[]{{.name = "Name"}, {.name = "Size"}};
///     remember_layout(ui, table_layout, columns, "files");
void remember_layout(Ui& ui, TableLayout& layout, std::span<const TableColumn> columns,
                     std::string_view name, CallSite site = CallSite::current());

class DataTable;
/// The same for a data_table(). Call it before or after that.
void remember_layout(Ui& ui, DataTable& table, std::string_view name,
                     CallSite site = CallSite::current());

}  // namespace zui
