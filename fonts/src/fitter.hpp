#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "pieces.hpp"
#include "shaper.hpp"

namespace zui::detail {

/// Decides which parts of a text fit a width, and remembers that for a few frames.
class Fitter {
 public:
  explicit Fitter(Shaper& shaper) : shaper_(shaper) {}

  /// The lines of `text`, valid until the next frame.
  std::span<const TextRange> wrap(std::string_view text, SizedFont font, float width);
  std::span<const WrappedLine> break_lines(std::string_view text, std::span<const FontRun> fonts,
                                           const BreakOptions& options);
  /// `text`, which is too wide, with a part replaced by an ellipsis. Valid until the next call.
  std::string_view shorten(std::string_view text, SizedFont font, float width, Ellipsis where);

  void begin_frame();
  void clear() { answers_.clear(); }

 private:
  enum class Job : std::uint8_t { Wrap, Break, CutEnd, CutMiddle };
  struct Question {
    Job job;
    BreakOptions options;

    friend bool operator==(const Question&, const Question&) = default;
  };
  struct Answer {
    Question question;
    std::string text;
    std::vector<FontRun> fonts;
    PiecedLines pieced{};
    std::vector<TextRange> lines{};
    /// The bytes that an ellipsis stands for.
    std::optional<TextRange> cut{};
    std::uint64_t last_used = 0;
  };

  /// The answer from before, or a blank one to fill in. Texts share it if only digits differ.
  Answer& recall(std::string_view text, std::span<const FontRun> fonts, const Question& question);

  Shaper& shaper_;
  std::unordered_multimap<std::size_t, Answer> answers_;
  std::uint64_t frame_ = 0;
  std::string shortened_;
};

}  // namespace zui::detail
