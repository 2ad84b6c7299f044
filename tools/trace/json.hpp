#pragma once

#include <string_view>

#include <rapidjson/reader.h>

namespace trace {

/// Gives RapidJSON's calls to a handler with `null()`, `text(text, is_number)`, `key(text)`,
/// `open(is_object)` and `close()`, each of which returns whether to go on. The last two come
/// before the stream passes the bracket.
///
/// There is no recursion, however deep the nesting, and numbers keep all their digits. NaN,
/// Infinity and last commas are allowed, since programs write them.
template <class Stream, class Handler>
rapidjson::ParseErrorCode parse_json(Stream& stream, Handler& handler) {
  using rapidjson::SizeType;
  struct Calls : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Calls> {
    Handler* to = nullptr;

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these.
    bool Null() { return to->null(); }
    bool Bool(bool truth) { return to->text(truth ? "true" : "false", false); }
    bool RawNumber(const char* text, SizeType size, bool) { return to->text({text, size}, true); }
    bool String(const char* text, SizeType size, bool) { return to->text({text, size}, false); }
    bool Key(const char* text, SizeType size, bool) { return to->key({text, size}); }
    bool StartObject() { return to->open(true); }
    bool StartArray() { return to->open(false); }
    bool EndObject(SizeType) { return to->close(); }
    bool EndArray(SizeType) { return to->close(); }
    // NOLINTEND(readability-identifier-naming)
  } calls;
  calls.to = &handler;
  constexpr unsigned flags = rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag |
                             rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseNanAndInfFlag | rapidjson::kParseTrailingCommasFlag;
  return rapidjson::Reader().Parse<flags>(stream, calls).Code();
}

}  // namespace trace
