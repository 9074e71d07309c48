#pragma once

#include "search/evaluator.hpp"

namespace jackdaw::search {

/// For each object, the alignment that the run relies on where its type does not promise it, as
/// when bytes are taken for a struct or an address is tested. Zero for the others.
[[nodiscard]] std::vector<std::uint32_t> neededAlignments(const Input& input, Evaluator& evaluator);

} // namespace jackdaw::search
