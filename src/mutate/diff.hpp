#pragma once

#include <string>
#include <string_view>

#include "model/mutant.hpp"

namespace jackdaw::mutate {

/// The text of the mutant's file with the mutant in it.
[[nodiscard]] std::string withMutant(std::string_view source, const Mutant& mutant);

/// The lines that the mutant takes out, after "- ", and those that it puts in, after "+ ".
[[nodiscard]] std::string changedLines(std::string_view source, const Mutant& mutant);

} // namespace jackdaw::mutate
