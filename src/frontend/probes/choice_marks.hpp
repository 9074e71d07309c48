#pragma once

namespace jackdaw::frontend {

struct Body;

/// Marks the code in which a proof must allow for other choices than Clang's. The marks are macros,
/// which are empty but after the solver's prelude. It comes after the conditions have their probes.
void addChoiceMarks(Body& body);

} // namespace jackdaw::frontend
