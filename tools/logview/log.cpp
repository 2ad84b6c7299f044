#include "log.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace logview {
namespace {

constexpr std::chrono::milliseconds watch_interval{200};
constexpr std::uint64_t sample_bytes = 4096;

}  // namespace

Log::Log(std::string path, std::shared_ptr<const File> file, std::function<void()> wake)
    : path_(std::move(path)), wake_(std::move(wake)), file_(std::move(file)) {
  start_again();
  watcher_.start([this](const std::stop_token& stop) { watch(stop); });
}

// Polling works on network file systems too. A quiet file wakes nothing but this thread.
void Log::watch(const std::stop_token& stop) {
  std::optional<Stamp> last;
  do {
    const std::optional<Stamp> now = stamp_of(path_);
    if (std::exchange(last, now) != now) wake_();
  } while (watcher_.sleep(stop, watch_interval));
}

/// Both ends of what has been seen, which tell a file that has grown from one that was rewritten.
std::string Log::fingerprint() const {
  const std::uint64_t length = std::min(sample_bytes, seen_.size);
  return file_->read(0, length) + file_->read(seen_.size - length, length);
}

void Log::start_again() {
  seen_ = file_->stamp();
  fingerprint_ = fingerprint();
  format_ = Format::of(file_->read(0, std::min(sample_bytes, seen_.size)));
  all_.emplace(file_, format_, "", wake_);
  if (matching_) matching_.emplace(file_, format_, filter_, wake_);
}

std::optional<std::string_view> Log::check_file() {
  const std::optional<Stamp> at_path = stamp_of(path_);
  gone_ = !at_path || !at_path->same_file(seen_);
  if (auto other = gone_ ? File::open(path_).value_or(nullptr) : nullptr) {
    file_ = std::move(other);
    gone_ = false;
    start_again();
    return "The file was replaced, so this is the new one";
  }
  const Stamp now = file_->stamp();
  if (now == seen_) return std::nullopt;
  if (now.size < seen_.size || fingerprint() != fingerprint_) {
    start_again();
    if (read_error()) return "The file was read again";
    return "The file was truncated or rewritten, so it was read again";
  }
  seen_ = now;
  fingerprint_ = fingerprint();
  // A file that was empty at first has only now shown what it is.
  if (Format::of(file_->read(0, std::min(sample_bytes, seen_.size))) != format_) start_again();
  return std::nullopt;
}

void Log::set_filter(const std::string& filter) {
  if (filter == filter_) return;
  filter_ = filter;
  matching_.reset();
  if (!filter_.empty()) matching_.emplace(file_, format_, filter_, wake_);
}

void Log::update() {
  all_->update(size());
  if (matching_) matching_->update(size());
}

std::optional<double> Log::progress() const {
  const std::uint64_t done =
      std::min(all_->bytes_searched(), matching_ ? matching_->bytes_searched() : size());
  if (done == size()) return std::nullopt;
  return static_cast<double>(done) / static_cast<double>(size());
}

}  // namespace logview
