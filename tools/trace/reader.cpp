#include "reader.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include <zui/base/path.hpp>

#include "builder.hpp"
#include "input.hpp"
#include "json.hpp"
#include "words.hpp"

namespace trace {
namespace {

constexpr std::uint64_t step_bytes = std::uint64_t{512} * 1024;
constexpr std::size_t max_events = 1'000'000'000;

/// An Input as RapidJSON takes it, with zeros past the end.
struct Bytes {
  using Ch = char;
  Input* input = nullptr;

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these.
  char Peek() const { return input->more() ? input->next() : '\0'; }
  char Take() const {
    if (!input->more()) return '\0';
    const char byte = input->next();
    input->advance();
    return byte;
  }
  // Its own offsets and its writing in place go unused.
  static std::size_t Tell() { return 0; }
  static char* PutBegin() { return nullptr; }
  static void Put(char /*byte*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }
  // NOLINTEND(readability-identifier-naming)
};

enum class Field : std::uint8_t { Other, Text, Time, Duration, Arguments, Id2 };

const char* cause_of(rapidjson::ParseErrorCode error) {
  switch (error) {
    case rapidjson::kParseErrorObjectMissName: return "expected a name in quotes, or '}'";
    case rapidjson::kParseErrorObjectMissColon: return "expected ':'";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return "expected ',' or '}'";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return "expected ',' or ']'";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
    case rapidjson::kParseErrorStringMissQuotationMark:
      return "a string has a wrong escape, a control character or no closing quote";
    case rapidjson::kParseErrorNumberTooBig: return "a number is too large";
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent: return "expected a digit";
    default: return "expected a value";
  }
}

}  // namespace

/// The handler of parse_json().
class Reader::Parser {
 public:
  Parser(std::unique_ptr<std::istream> stream, std::uint64_t size)
      : input(std::move(stream), size) {}

  bool read_some() {
    if (done_) return false;
    // RapidJSON cannot pause, so it is stopped at an event's end, and led back to the same state.
    if (std::exchange(paused_, false)) {
      input.advance();
      input.insert(list_depth_ == 1 ? "[null" : R"({"traceEvents":[null)");
    }
    depth_ = list_depth_ = 0;
    Bytes bytes{&input};
    const rapidjson::ParseErrorCode error = parse_json(bytes, *this);
    done_ = !paused_;
    if (error == rapidjson::kParseErrorNone) {
      if (!input.skip_blanks() && found_list_)
        refuse(input.offset(), "text follows the trace's end");
    } else if (!paused_ && error_.empty()) {
      explain(error);
    }
    return !done_;
  }

  zui::Result<Trace> finish() {
    while (read_some()) {
    }
    if (!input.error().empty()) return zui::fail(input.error());
    if (!error_.empty()) return zui::fail(error_);
    if (!found_list_) return zui::fail("it is not a trace: it has no \"traceEvents\" array");
    if (count_ > 0 && left_out_.count == count_)
      return zui::fail(left_out_.first + ", and no other event can be read");
    Trace trace = builder_.finish();
    trace.event_count = count_;
    if (!cut_.empty()) trace.warnings.push_back(cut_);
    if (left_out_.count > 0) {
      trace.warnings.push_back(left_out_.first + " (" + counted(left_out_.count, "event") +
                               " left out)");
    }
    if (const Repeated& bad = input.bad_bytes(); bad.count > 0) {
      trace.warnings.push_back(bad.first + ": the text is not UTF-8 (" +
                               counted(bad.count, "byte") + " shown as ?)");
    }
    return trace;
  }

  static bool null() { return true; }

  bool key(std::string_view key) {
    if (list_depth_ == 0) {
      list_is_next_ = depth_ == 1 && key == "traceEvents";
    } else if (depth_ == list_depth_ + 1) {
      choose_field(key);
    } else if (depth_ == list_depth_ + 2 && field_ == Field::Id2) {
      record_.id_is_global = key == "global";
    } else if (wants_value()) {
      if (record_.value_count == record_.values.size()) record_.values.emplace_back();
      record_.values[record_.value_count].first = key;
    }
    return true;
  }

  bool text(std::string_view value, bool is_number) {
    if (list_depth_ == 0) return true;
    if (depth_ == list_depth_) return count_event(input.offset() - 1, "it is not an object");
    if (depth_ == list_depth_ + 1) {
      // A spreadsheet or a data frame turns the id 7 into 7.0.
      if (is_number && value.ends_with(".0")) value.remove_suffix(2);
      if (field_ == Field::Text) text_->assign(value);
      if (field_ == Field::Time) record_.time = parse_micros(value);
      if (field_ == Field::Duration) record_.duration = parse_micros(value);
      if (field_ == Field::Duration) record_.has_duration = true;
    } else if (depth_ == list_depth_ + 2 && field_ == Field::Id2) {
      record_.id = value;
    } else if (wants_value()) {
      record_.values[record_.value_count++].second = value;
    }
    return true;
  }

  bool open(bool is_object) {
    if (list_depth_ == 0 && !is_object && (depth_ == 0 || (depth_ == 1 && list_is_next_))) {
      list_depth_ = depth_ + 1;
      found_list_ = true;
    } else if (list_depth_ != 0 && depth_ == list_depth_) {
      begin_event();
      has_fields_ = !is_object;
    } else if (list_depth_ != 0 && depth_ == list_depth_ + 1 && field_ == Field::Arguments) {
      arguments_start_ = input.offset();
      named_arguments_ = is_object;
    }
    ++depth_;
    return true;
  }

  bool close() {
    --depth_;
    if (depth_ < list_depth_) list_depth_ = 0;
    if (list_depth_ == 0) return true;
    if (depth_ == list_depth_ + 1 && field_ == Field::Arguments)
      arguments_end_ = input.offset() + 1;
    return depth_ > list_depth_ || end_event();
  }

  Input input;

 private:
  bool in_event() const { return list_depth_ != 0 && depth_ > list_depth_; }
  bool wants_value() const {
    const std::string& phase = record_.phase;
    return depth_ == list_depth_ + 2 && field_ == Field::Arguments && named_arguments_ &&
           (phase.empty() || phase.front() == 'C' || phase.front() == 'M');
  }

  bool refuse(std::uint64_t offset, std::string_view cause) {
    error_ = input.place(offset).append(": ").append(cause);
    return false;
  }

  void explain(rapidjson::ParseErrorCode error) {
    const std::string place = input.place(input.offset());
    const std::string event = in_event() ? input.place(event_start_) : "";
    // What a crash leaves may end in a new line, or in zeros.
    if (!input.skip_blanks()) {
      error_ = place + ": " + (depth_ == 0 ? "it is not JSON" : cause_of(error));
    } else if (!found_list_) {
      error_ = depth_ == 0 ? "it holds no trace" : place + ": the file ends before any event";
    } else if (in_event() && count_ == 0) {
      error_ = event + ": the file ends in the middle of its first event";
    } else if (in_event()) {
      cut_ = event + ": the file ends in the middle of this event, which is left out";
    }
  }

  void choose_field(std::string_view key) {
    has_fields_ = true;
    field_ = Field::Text;
    if (key == "ph")
      text_ = &record_.phase;
    else if (key == "name")
      text_ = &record_.name;
    else if (key == "cat")
      text_ = &record_.category;
    else if (key == "pid")
      text_ = &record_.pid;
    else if (key == "tid")
      text_ = &record_.tid;
    else if (key == "ts")
      field_ = Field::Time;
    else if (key == "dur")
      field_ = Field::Duration;
    else if (key == "args")
      field_ = Field::Arguments;
    else if (key == "id")
      text_ = &record_.id;
    else if (key == "id2")
      field_ = Field::Id2;
    else if (key == "scope")
      text_ = &record_.id_scope;
    else if (key == "s")
      text_ = &record_.instant_scope;
    else
      field_ = Field::Other;
  }

  void begin_event() {
    event_start_ = arguments_start_ = arguments_end_ = input.offset();
    input.keep_from(event_start_);
    field_ = Field::Other;
    for (std::string* text :
         {&record_.phase, &record_.name, &record_.category, &record_.pid, &record_.tid, &record_.id,
          &record_.id_scope, &record_.instant_scope}) {
      text->clear();
    }
    record_.time = record_.duration = std::nullopt;
    record_.id_is_global = record_.has_duration = false;
    record_.value_count = 0;
  }

  bool end_event() {
    const auto length = static_cast<std::size_t>(arguments_end_ - arguments_start_);
    record_.arguments = input.since(arguments_start_).substr(0, length > 2 ? length : 0);
    // Many programs close the list with {}, to be rid of the last comma.
    if (has_fields_ && !count_event(event_start_, builder_.add(record_))) return false;
    input.keep_nothing();
    if (input.offset() < pause_at_) return true;
    pause_at_ = input.offset() + step_bytes;
    paused_ = true;
    return false;
  }

  bool count_event(std::uint64_t offset, std::string_view fault) {
    if (!fault.empty() && left_out_.count++ == 0) {
      left_out_.first =
          input.place(offset).append(": this event cannot be read, as ").append(fault);
    }
    return ++count_ <= max_events || refuse(offset, "it has over " + counted(max_events, "event"));
  }

  Builder builder_;
  Record record_;
  /// How many objects and arrays are open, and how many were when the list of events opened.
  std::size_t depth_ = 0;
  std::size_t list_depth_ = 0;
  bool list_is_next_ = false;
  bool found_list_ = false;
  bool has_fields_ = false;
  bool named_arguments_ = false;
  Field field_ = Field::Other;
  std::string* text_ = nullptr;
  std::uint64_t event_start_ = 0;
  std::uint64_t arguments_start_ = 0;
  std::uint64_t arguments_end_ = 0;

  std::uint64_t pause_at_ = step_bytes;
  bool paused_ = false;
  bool done_ = false;
  std::size_t count_ = 0;
  Repeated left_out_;
  std::string cut_;
  std::string error_;
};

zui::Result<Reader> Reader::of_file(const std::string& path) {
  std::error_code error;
  const std::filesystem::path file = zui::to_path(path);
  const std::filesystem::file_status status = std::filesystem::status(file, error);
  if (error) return zui::fail(error.message());
  if (is_directory(status)) return zui::fail("it is a folder");
  // Reading a pipe could wait for ever, and could not be cancelled.
  if (!is_regular_file(status)) return zui::fail("it is not an ordinary file");
  auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
  if (!stream->is_open()) return zui::fail(std::generic_category().message(errno));
  return Reader(
      std::make_unique<Parser>(std::move(stream), std::filesystem::file_size(file, error)));
}

Reader Reader::of_text(std::string text) {
  const std::size_t size = text.size();
  return Reader(
      std::make_unique<Parser>(std::make_unique<std::istringstream>(std::move(text)), size));
}

Reader::Reader(std::unique_ptr<Parser> parser) : parser_(std::move(parser)) {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::read_some() { return parser_->read_some(); }
double Reader::progress() const { return parser_->input.progress(); }
zui::Result<Trace> Reader::finish() { return parser_->finish(); }

}  // namespace trace
