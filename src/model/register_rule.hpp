#pragma once

#include "model/program.hpp"

namespace jackdaw {

/// `bits`, if a read of `size` bytes at `offset` in the rule's register may give them. Otherwise a
/// value that it may give: the nearest in the range that `choice` picks.
[[nodiscard]] std::uint64_t allowedRead(const RegisterRule& rule, std::uint32_t offset,
                                        std::uint32_t size, std::uint64_t bits,
                                        std::uint64_t choice = 0);

} // namespace jackdaw
