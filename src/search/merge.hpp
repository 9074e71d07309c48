#pragma once

#include "search/task.hpp"

namespace jackdaw::search {

/// Looks for fewer inputs that together show all the features that the task's inputs list.
/// Returns the fewest found, each with those of the features that it shows.
[[nodiscard]] std::vector<Candidate> merge(const Task& task, Evaluator& evaluator);

} // namespace jackdaw::search
