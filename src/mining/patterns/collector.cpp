#include "mining/patterns/collector.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace jackdaw::mining {

Collector::Collector(const PatternQuery& query, std::size_t inputSize, bool keepTies)
    : query_(query), keepTies_(keepTies),
      threshold_(std::max(query.minSupport * (1 - supportTolerance), supportTolerance)),
      workAllowed_(200 *
                   static_cast<double>(std::max(query.limit, PatternQuery().limit) + inputSize)) {}

void Collector::raiseTo(double support) {
    threshold_ = std::max(threshold_, support * (1 - supportTolerance));
}

void Collector::add(Patterns::LinkId last, double support, double size) {
    constexpr std::size_t workOfAPattern = 100;
    charge(workOfAPattern);
    patterns_.families.push_back({last, support});
    const auto top = static_cast<double>(query_.top);
    if (top == 0) {
        expectAtLeast(total_ += size);
        return;
    }
    size = std::min(size, top);
    total_ += size;
    best_[support] += size;
    while (total_ - best_.begin()->second >= top) {
        total_ -= best_.begin()->second;
        best_.erase(best_.begin());
    }
    if (total_ >= top) {
        raiseTo(best_.begin()->first * (keepTies_ ? 1 : 1 + 2 * supportTolerance));
    }
}

void Collector::expectAtLeast(double patterns) const {
    if (query_.top == 0 && patterns > static_cast<double>(query_.limit)) {
        throw TooManyPatterns(fmt::format("there are more than {} patterns", query_.limit));
    }
}

Patterns Collector::finish() && {
    patterns_.count = static_cast<std::size_t>(total_);
    if (query_.top > 0 && patterns_.count >= query_.top) {
        patterns_.count = query_.top;
        const double least = best_.begin()->first * (1 - supportTolerance);
        std::erase_if(patterns_.families, [&](const auto& found) { return found.support < least; });
    }
    return std::move(patterns_);
}

} // namespace jackdaw::mining
