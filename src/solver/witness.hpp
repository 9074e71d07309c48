#pragma once

#include <string>
#include <vector>

#include "solver/encoding.hpp"

namespace jackdaw::solver {

/// The input that a model of `Encoding::addTestCall` describes, as far as an input can say it.
[[nodiscard]] Input inputOf(const Code& code, Encoding& encoding, std::uint32_t function,
                            const z3::model& model);

/// The parameters, variables, stubs and registers that a condition's operands come from.
[[nodiscard]] std::vector<std::string> influencesOn(const Code& code, Terms& terms,
                                                    Encoding& encoding, std::uint32_t condition);

} // namespace jackdaw::solver
