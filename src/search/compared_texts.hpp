#pragma once

#include "search/draft.hpp"
#include "search/task.hpp"

namespace jackdaw::search {

/// Puts one side of a comparison in the place of the other, which must lie in an object.
void writeOtherText(const Types& types, const TextComparison& text, Draft& draft);

/// Whether the run gives a text that can change to `strcmp` or its kin.
[[nodiscard]] bool hasComparedTexts(Input input, Evaluator& evaluator);

/// How far the checks of a test rest on the size of what `strcmp` and its kin return.
enum class Reliance : std::uint8_t {
    None,
    OnOne,        ///< Libraries give a sign or a difference, and here both are 1 or -1.
    OnDifference, ///< No replay bears such a check out.
};

[[nodiscard]] Reliance relianceOf(const Input& input, Evaluator& evaluator);

/// `candidate`, with texts that take its edges and rely less on the library.
/// Unchanged when there are none.
[[nodiscard]] Candidate withPortableTexts(const Candidate& candidate, Evaluator& evaluator);

} // namespace jackdaw::search
