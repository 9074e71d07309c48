#include "model/register_rule.hpp"

#include <algorithm>

#include "model/input.hpp"

namespace jackdaw {

std::uint64_t allowedRead(const RegisterRule& rule, std::uint32_t offset, std::uint32_t size,
                          std::uint64_t bits, std::uint64_t choice) {
    if (rule.ranges.empty() || size != rule.size) {
        return bits & rule.mask >> 8 * offset;
    }
    // With the sign bit turned over, signed numbers are in the order of their bits.
    const std::uint64_t sign = rule.isSigned ? std::uint64_t{1} << (8 * size - 1) : 0;
    const auto nearestIn = [&](const Range& range) {
        return std::clamp(bits ^ sign, range.low ^ sign, range.high ^ sign) ^ sign;
    };
    return std::ranges::count(rule.ranges, bits, nearestIn) != 0
               ? bits
               : nearestIn(rule.ranges[choice % rule.ranges.size()]);
}

} // namespace jackdaw
