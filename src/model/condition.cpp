#include "model/condition.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace jackdaw {
namespace {

constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;
constexpr std::uint64_t farthest = unreached - 2;

Relation negationOf(Relation relation) {
    constexpr std::array negations = {Relation::NotEqual,     Relation::Equal,
                                      Relation::GreaterEqual, Relation::Greater,
                                      Relation::LessEqual,    Relation::Less};
    return negations[static_cast<std::size_t>(relation)];
}

std::uint64_t unsignedDistance(Relation relation, std::uint64_t left, std::uint64_t right) {
    const std::uint64_t gap = std::min(left > right ? left - right : right - left, farthest);
    switch (relation) {
    case Relation::Equal:
        return gap;
    case Relation::NotEqual:
        return gap == 0 ? 1 : 0;
    case Relation::Less:
        return left < right ? 0 : gap + 1;
    case Relation::LessEqual:
        return left <= right ? 0 : gap;
    case Relation::Greater:
        return left > right ? 0 : gap + 1;
    case Relation::GreaterEqual:
        return left >= right ? 0 : gap;
    }
    return 0;
}

std::uint64_t floatDistance(Relation relation, bool outcome, std::uint64_t left,
                            std::uint64_t right) {
    const auto a = std::bit_cast<double>(left);
    const auto b = std::bit_cast<double>(right);
    if (std::isunordered(a, b)) {
        return outcome == (relation == Relation::NotEqual) ? 0 : farthest;
    }
    // Adding zero turns -0.0, which is equal to 0.0, into it.
    return unsignedDistance(outcome ? relation : negationOf(relation),
                            orderedBits(std::bit_cast<std::uint64_t>(a + 0.0)),
                            orderedBits(std::bit_cast<std::uint64_t>(b + 0.0)));
}

std::uint64_t switchDistance(const Condition& condition, std::uint32_t outcome,
                             std::uint64_t value) {
    const auto holds = [&](const SwitchCase& label) {
        return value - label.low <= label.high - label.low;
    };
    if (outcome == condition.cases.size()) {
        return std::ranges::any_of(condition.cases, holds) ? 1 : 0;
    }
    const SwitchCase& label = condition.cases[outcome];
    return holds(label) ? 0
                        : unsignedDistance(Relation::Equal, value ^ signBit, label.low ^ signBit);
}

} // namespace

std::uint64_t distanceTo(const Condition& condition, std::uint32_t outcome, std::uint64_t left,
                         std::uint64_t right) {
    const Relation wanted = outcome != 0 ? condition.relation : negationOf(condition.relation);
    switch (condition.probe) {
    case Probe::Signed:
    case Probe::Text:
        return unsignedDistance(wanted, left ^ signBit, right ^ signBit);
    case Probe::Unsigned:
        return unsignedDistance(wanted, left, right);
    case Probe::Pointer:
        // How far apart two objects lie says nothing about making them the same.
        return std::min<std::uint64_t>(unsignedDistance(wanted, left, right), 4096);
    case Probe::Float:
        return floatDistance(condition.relation, outcome != 0, left, right);
    case Probe::Mask:
        return outcome != 0 ? ((left & right) == 0 ? 1 : 0) : std::popcount(left & right);
    case Probe::Switch:
        return switchDistance(condition, outcome, left);
    default:
        return left == outcome ? 0 : 1;
    }
}

} // namespace jackdaw
