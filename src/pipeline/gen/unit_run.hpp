#pragma once

#include <exception>
#include <functional>

#include "pipeline/gen/review.hpp"
#include "pipeline/gen/summary.hpp"

namespace jackdaw::gen {

/// One unit on its way through `gen` or `check`.
struct UnitRun {
    SourceFile source;
    store::KeptUnit kept; ///< As OUT has it, until `complete` brings it up to date.
    std::optional<Unit> unit;
    Review review;
    std::optional<Outcome> outcome;
    std::exception_ptr error;
    double seconds = 0;                   ///< Spent on it so far.
    std::vector<std::string> creditNotes; ///< About the user's suite outside OUT.

    /// Does a stage, unless an earlier one failed. One unit's failure costs only that unit.
    void attempt(const std::function<void()>& stage);
};

[[nodiscard]] std::string messageOf(const std::exception_ptr& error);

/// Throws the first unit's error, when there are units and each has one.
void rethrowIfAllFailed(const std::vector<UnitRun>& runs);

/// Makes the outcome of a unit that has been reviewed. With `maySearch`, it first searches for
/// the goals that no test meets, but for those that were sought in vain in the same code.
void complete(UnitRun& run, const Options& options, const store::Folder& folder, unsigned jobs,
              bool maySearch);

} // namespace jackdaw::gen
