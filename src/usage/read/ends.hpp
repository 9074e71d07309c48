#pragma once

#include <vector>

#include "usage/read/draft.hpp"

namespace jackdaw::usage {

/// Leads the arcs from the `within` states to `home` into a copy of it that has no way on.
StateId endOnReturn(Draft& draft, StateId home, const std::vector<bool>& within);

/// Settles where uses end, and joins those places in one sink. Where the draft has no end, a use
/// ends on coming back to where it entered a part that it cannot leave. Where it has one, such a
/// part is a trap, and InputError is thrown. The draft's arcs must be indexed.
void giveOneSink(Draft& draft);

} // namespace jackdaw::usage
