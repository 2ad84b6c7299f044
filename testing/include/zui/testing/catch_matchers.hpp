#pragma once

// Matchers for Catch2, version 2 or 3. Include Catch2 first. Nothing else in ZUI needs it.
//
//     CHECK_THAT(harness, has_value("Speed", "2.5"));
//     CHECK_THAT(audit(harness), has_no_findings());

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <zui/testing/audit.hpp>
#include <zui/testing/harness.hpp>
#include <zui/testing/monkey.hpp>

namespace zui::testing {
namespace detail {

#ifdef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
template <class T>
using CatchMatcher = Catch::MatcherBase<T>;
#else
template <class T>
using CatchMatcher = Catch::Matchers::MatcherBase<T>;
#endif

}  // namespace detail

/// A Catch2 matcher that passes when `check` succeeds. Its error is added to the description.
class HarnessMatcher final : public detail::CatchMatcher<Harness> {
 public:
  HarnessMatcher(std::string description, std::function<Result<>(const Harness&)> check)
      : description_(std::move(description)), check_(std::move(check)) {}

  bool match(const Harness& harness) const override {
    const Result<> held = check_(harness);
    cause_ = held ? "" : ", but " + held.error().message;
    return held.has_value();
  }
  std::string describe() const override { return description_ + cause_; }

 private:
  std::string description_;
  std::function<Result<>(const Harness&)> check_;
  mutable std::string cause_;
};

/// Passes when exactly one node matches `query`, and `holds` returns true for it.
inline HarnessMatcher has_node(std::string description, const Query& query,
                               std::function<bool(const SemanticNode&)> holds) {
  return {
      std::move(description), [query, holds = std::move(holds)](const Harness& harness) {
        const SemanticNode root = harness.tree();
        return query.find(root).and_then([&](const SemanticNode* node) -> Result<> {
          if (holds(*node)) return {};
          return fail("it is " + describe(*node) + (node->visible.empty() ? ", out of view" : ""));
        });
      }};
}

/// Passes when the node is in view.
inline HarnessMatcher shows(const Query& query) {
  return has_node("shows " + query.describe(), query,
                  [](const SemanticNode& node) { return !node.visible.empty(); });
}

/// Passes when the node has `value`, compared as by Query::with_value().
inline HarnessMatcher has_value(const Query& query, const std::string& value) {
  return has_node(
      "has " + query.with_value(value).describe(), query,
      [value](const SemanticNode& node) { return has_value(node, std::string_view(value)); });
}

inline HarnessMatcher has_focus_on(const Query& query) {
  return has_node("has the focus on " + query.describe(), query, &SemanticNode::focused);
}

inline HarnessMatcher has_disabled(const Query& query) {
  return has_node("has " + query.describe() + " disabled", query, &SemanticNode::disabled);
}

/// Passes when the semantic tree matches its reference file, as in Harness::expect_tree().
inline HarnessMatcher matches_tree(const References& references, const std::string& name,
                                   const DumpOptions& options = {.rects = false}) {
  return {"matches the reference " + name, [=](const Harness& harness) {
            return match_text(harness.dump(options), references, name);
          }};
}

namespace detail {

template <class T>
class IsEmptyReport final : public CatchMatcher<T> {
 public:
  bool match(const T& result) const override { return to_string(result).empty(); }
  std::string describe() const override { return "is clean"; }
};

}  // namespace detail

/// Passes when the result of audit() is empty.
inline detail::IsEmptyReport<std::vector<Finding>> has_no_findings() { return {}; }
/// Passes when the result of run_monkey() has no failure.
inline detail::IsEmptyReport<MonkeyReport> has_no_fault() { return {}; }

}  // namespace zui::testing

/// @cond
template <>
struct Catch::StringMaker<zui::testing::Harness> {
  static std::string convert(const zui::testing::Harness& harness) { return harness.dump(); }
};

template <>
struct Catch::StringMaker<zui::SemanticNode> {
  static std::string convert(const zui::SemanticNode& node) { return zui::testing::describe(node); }
};

template <>
struct Catch::StringMaker<std::vector<zui::testing::Finding>> {
  static std::string convert(const std::vector<zui::testing::Finding>& findings) {
    return zui::testing::to_string(findings);
  }
};

template <>
struct Catch::StringMaker<zui::testing::MonkeyReport> {
  static std::string convert(const zui::testing::MonkeyReport& report) { return to_string(report); }
};
/// @endcond
