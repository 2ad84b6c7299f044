#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <zui/app/remember.hpp>

namespace zui::detail {

/// What remember() keeps, as the file `values` has it: a line for each, with its name and its
/// words. Those that this run never asks for stay as they are.
class RememberedValues {
 public:
  static constexpr std::size_t max_bytes = std::size_t{4} << 20U;

  /// The arguments of a call of remember().
  struct Variable {
    std::string_view name;
    const void* address;
    FunctionRef<void(SettingsWriter&)> write;
    FunctionRef<void(SettingsReader&)> read;
    CallSite site;
  };

  /// Changes nothing if it fails.
  Result<> parse(std::string_view text);
  std::string text() const;

  void begin_pass() { ++pass_; }
  /// Restores the variable or takes its value. Returns whether text() has changed, or why the
  /// stored value does not suit the variable.
  Result<bool> exchange(Ui& ui, const Variable& variable);

 private:
  struct Value {
    std::string stored{};
    /// Its line in the file that was read.
    std::size_t line = 1;
    /// The variable's words at the first call, before it was restored, and at the latest.
    std::optional<std::string> initial{};
    std::string latest{};
    const void* address = nullptr;
    std::uint64_t pass = 0;
    CallSite site{};
  };

  void spell(const Variable& variable);
  /// Whether the same call has used the variable under another name, in a pass after `pass`.
  bool had_other_name(const Variable& variable, std::uint64_t pass) const;
  Result<bool> restore(Ui& ui, const Variable& variable, Value& value);

  std::map<std::string, Value, std::less<>> values_;
  std::uint64_t pass_ = 0;
  std::string words_;
};

}  // namespace zui::detail
