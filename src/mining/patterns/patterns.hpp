#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "mining/uses.hpp"

namespace jackdaw::mining {

struct PatternQuery {
    double minSupport = 0; ///< In uses. Zero leaves it to `top`.
    bool closed = false;   ///< Only patterns that no longer one with the same support contains.
    std::size_t top = 0;   ///< Only this many, with the highest support. Zero: all.
    std::size_t limit = 5'000'000; ///< The most patterns; it also scales the work allowed.
};

/// The query has more answers than its limit, or takes too long to tell.
class TooManyPatterns : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Patterns as paths in a tree, so that millions take little room.
struct Patterns {
    using LinkId = std::uint32_t;
    static constexpr LinkId root = UINT32_MAX;

    enum class Join : std::uint8_t {
        Next,
        Simultaneous,
        Optional, ///< The pattern has the same support with and without this item.
    };

    struct Link {
        LinkId parent;
        ItemId item;
        Join join;
    };

    /// The patterns of one path: one for each choice among its optional items.
    struct Family {
        LinkId last;
        double support;
    };

    std::vector<Link> links;
    std::vector<Family> families;
    std::size_t count = 0;

    /// The path's steps from the root.
    [[nodiscard]] std::vector<Step> stepsTo(LinkId last) const;

    /// Visits `count` patterns by falling support. An itemset's steps are in no fixed order.
    void forEach(const std::function<void(std::span<const Step>, double support)>& visit) const;
};

/// The sets of items whose expected support, the sum over the uses of the product of their
/// probabilities, meets the query. Throws TooManyPatterns.
[[nodiscard]] Patterns mineItemsets(const Uses& uses, const PatternQuery& query);

/// The same for subsequences, which may skip steps. Throws TooManyPatterns.
[[nodiscard]] Patterns mineSequences(const Uses& uses, const PatternQuery& query);

} // namespace jackdaw::mining
