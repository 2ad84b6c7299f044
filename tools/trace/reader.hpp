#pragma once

#include <memory>
#include <string>

#include <zui/base/result.hpp>

#include "trace.hpp"

namespace trace {

/// Reads Chrome's trace event JSON in steps, between which the caller may give up.
///
///     while (reader.read_some()) show(reader.progress());
///     const zui::Result<Trace> trace = reader.finish();
class Reader {
 public:
  /// The error names the cause and not the file, as finish()'s does.
  static zui::Result<Reader> of_file(const std::string& path);
  static Reader of_text(std::string text);
  Reader(Reader&& other) noexcept;
  Reader& operator=(Reader&& other) noexcept;
  ~Reader();

  /// Reads events for a few milliseconds. Returns false once there are no more.
  bool read_some();
  /// From 0 to 1.
  double progress() const;
  /// Reads the rest, and puts all in order. Call it once.
  zui::Result<Trace> finish();

 private:
  class Parser;
  explicit Reader(std::unique_ptr<Parser> parser);
  std::unique_ptr<Parser> parser_;
};

}  // namespace trace
