#include "reader.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include <zui/base/path.hpp>

#include "builder.hpp"
#include "input.hpp"
#include "words.hpp"

namespace trace {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t step_bytes = std::uint64_t{512} * 1024;
constexpr std::size_t max_events = 1'000'000'000;

/// An Input, as the JSON library takes it.
struct Bytes {
  // NOLINTBEGIN(readability-identifier-naming): std::iterator_traits looks for these.
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;
  // NOLINTEND(readability-identifier-naming)

  Input* input = nullptr;
  char operator*() const { return input->next(); }
  Bytes& operator++() {
    input->advance();
    return *this;
  }
  bool operator==(const Bytes& /*end*/) const { return !input->more(); }
};

enum class Field : std::uint8_t { Other, Text, Time, Duration, Arguments, Id2 };

/// What is left of the library's message without its own idea of the place.
std::string cause_of(const Json::exception& error, char last) {
  if (error.id == 406) return "a number is too large";
  std::string_view cause = error.what();
  cause.remove_prefix(cause.find(" - ") + 3);
  cause = cause.substr(0, cause.find("; last read"));
  const bool is_word = cause.starts_with("invalid literal") || cause.starts_with("invalid number");
  if (is_word && (last == 'N' || last == 'I')) return "JSON has no NaN or Infinity";
  return cause == "invalid literal" ? "unexpected character" : std::string(cause);
}

}  // namespace

/// Takes the JSON library's calls, which come with no recursion however deep the nesting.
class Reader::Parser {
 public:
  Parser(std::unique_ptr<std::istream> stream, std::uint64_t size)
      : input(std::move(stream), size) {}

  bool read_some() {
    if (done_) return false;
    resume_with_ = {};
    depth_ = list_depth_ = 0;
    done_ = true;
    if (Json::sax_parse(Bytes{&input}, Bytes{&input}, this, Json::input_format_t::json, false)) {
      if (!input.skip_blanks() && found_list_)
        refuse(input.offset(), "text follows the trace's end");
    }
    // The library cannot pause, so it is stopped, and later led back to the same state.
    if (!resume_with_.empty()) {
      input.insert(resume_with_);
      done_ = false;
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

  // The library's calls. Each returns whether to go on.

  bool null() { return true; }
  bool binary(Json::binary_t& /*bytes*/) { return true; }
  bool boolean(bool value) { return text(value ? "true" : "false"); }
  bool string(std::string& value) { return text(value); }
  bool number_integer(std::int64_t value) { return integer(value); }
  bool number_unsigned(std::uint64_t value) { return integer(value); }
  bool number_float(double /*value*/, const std::string& written) {
    std::string_view digits = written;
    // A spreadsheet or a data frame turns the id 7 into 7.0.
    if (field_ == Field::Text && digits.ends_with(".0")) digits.remove_suffix(2);
    return text(digits);
  }

  bool key(std::string& key) {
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

  bool start_object(std::size_t /*size*/) { return open(true); }
  bool start_array(std::size_t /*size*/) {
    if (list_depth_ == 0 && (depth_ == 0 || (depth_ == 1 && list_is_next_))) {
      list_depth_ = ++depth_;
      found_list_ = true;
      return true;
    }
    return open(false);
  }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) {
    const char last = input.ran_out() ? '\0' : input.previous();
    const std::uint64_t at = input.offset() - (input.ran_out() ? 0 : 1);
    const std::string cause = cause_of(error, last);
    const bool between_events = list_depth_ != 0 && depth_ == list_depth_;
    if (between_events && last == ']' && cause.starts_with("unexpected ']'")) {
      resume_with_ = list_depth_ == 1 ? "[]" : R"({"traceEvents":[])";  // After a last comma.
      return false;
    }
    const std::string place = input.place(at);
    const std::string event = in_event() ? input.place(event_start_) : "";
    // What a crash leaves may end in a new line, or in zeros.
    const bool ends = static_cast<unsigned char>(last) <= ' ' && input.skip_blanks();
    if (!ends) {
      error_ = place + ": " + (depth_ == 0 ? "it is not JSON" : cause);
    } else if (!found_list_) {
      error_ = depth_ == 0 ? "it holds no trace" : place + ": the file ends before any event";
    } else if (in_event() && count_ == 0) {
      error_ = event + ": the file ends in the middle of its first event";
    } else if (in_event()) {
      cut_ = event + ": the file ends in the middle of this event, which is left out";
    }
    return false;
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

  template <class Integer>
  bool integer(Integer value) {
    if (in_event() && field_ == Field::Other) return true;
    std::array<char, 24> digits{};
    return text(
        {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr});
  }

  bool text(std::string_view value) {
    if (list_depth_ == 0) return true;
    if (depth_ == list_depth_) return count_event(input.offset() - 1, "it is not an object");
    if (depth_ == list_depth_ + 1) {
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
    if (list_depth_ != 0 && depth_ == list_depth_) {
      begin_event();
      has_fields_ = !is_object;
    } else if (list_depth_ != 0 && depth_ == list_depth_ + 1 && field_ == Field::Arguments) {
      arguments_start_ = input.offset() - 1;
      named_arguments_ = is_object;
    }
    ++depth_;
    return true;
  }

  bool close() {
    --depth_;
    if (depth_ < list_depth_) list_depth_ = 0;
    if (list_depth_ == 0) return true;
    if (depth_ == list_depth_ + 1 && field_ == Field::Arguments) arguments_end_ = input.offset();
    return depth_ > list_depth_ || end_event();
  }

  void begin_event() {
    event_start_ = arguments_start_ = arguments_end_ = input.offset() - 1;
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
    resume_with_ = list_depth_ == 1 ? "[null" : R"({"traceEvents":[null)";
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
  std::string_view resume_with_;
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
