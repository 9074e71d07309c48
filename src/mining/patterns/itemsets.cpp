// Depth-first search in which an item is extended only by more frequent ones. Sparse or uncertain
// data is held as lists of rows; where it is dense and certain, as a column of bits for each item.
// An item that every remaining row has for certain is "perfect": it is never branched on.

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <numeric>
#include <utility>

#include "mining/patterns/collector.hpp"
#include "mining/patterns/patterns.hpp"

namespace jackdaw::mining {
namespace {

using Bits = std::uint64_t;

__attribute__((target_clones("popcnt", "default"))) std::size_t
intersectBits(const Bits* left, const Bits* right, Bits* both, std::size_t words) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < words; ++i) {
        both[i] = left[i] & right[i];
        count += std::popcount(both[i]);
    }
    return count;
}

/// Each use as a set, sorted by item, in which a repeated item has the chance that any one counts.
/// Items that are renamed to UINT32_MAX are left out.
Uses asSets(const Uses& uses, const std::vector<ItemId>& renamed) {
    Uses sets;
    std::vector<Step> steps;
    for (std::size_t use = 0; use < uses.size(); ++use) {
        steps.clear();
        for (const Step& step : uses[use]) {
            if (renamed[step.item] != UINT32_MAX) {
                steps.push_back({renamed[step.item], false, step.probability});
            }
        }
        std::ranges::sort(steps, {}, &Step::item);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (i + 1 < steps.size() && steps[i + 1].item == steps[i].item) {
                double& next = steps[i + 1].probability;
                next = 1 - (1 - next) * (1 - steps[i].probability);
            } else {
                sets.add(steps[i]);
            }
        }
        sets.endUse();
    }
    return sets;
}

class ItemsetSearch {
public:
    ItemsetSearch(const Uses& uses, const PatternQuery& query)
        : closed_(query.closed), collector_(query, uses.steps().size()) {
        // Itemsets that explode soon pass the limit on their number, so the work need not be tight.
        collector_.scaleWork(20);
        rankItems(uses, query);
    }

    Patterns run() && {
        std::vector<Row> rows;
        for (const Variant& variant : variantsOf(sets_, Equality::ItemsAndProbabilities)) {
            rows.push_back({sets_[variant.use], static_cast<double>(variant.count)});
        }
        growRows(rows, static_cast<ItemId>(itemOfRank_.size()), {},
                 static_cast<double>(sets_.size()));
        return std::move(collector_).finish();
    }

private:
    /// A set that holds the pattern, with the expected number of such uses.
    struct Row {
        std::span<const Step> items;
        double mass;
    };

    struct Tally {
        double support = 0;
        std::uint32_t certainRows = 0;
        std::uint32_t slot = 0; ///< One more than its index among the candidates.
    };

    struct Candidate {
        ItemId rank;
        double support;
        Bits* bits = nullptr;
    };

    struct Prefix {
        Patterns::LinkId last = Patterns::root;
        int fixed = 0;
        int optional = 0;
    };

    struct Level {
        std::vector<Bits> bits;
        std::vector<Candidate> candidates;
    };

    void rankItems(const Uses& uses, const PatternQuery& query) {
        std::vector<double> support;
        std::vector<std::pair<std::size_t, double>> absent; // The use, and the chance so far.
        for (std::size_t use = 0; use < uses.size(); ++use) {
            for (const Step& step : uses[use]) {
                if (step.item >= support.size()) {
                    support.resize(step.item + 1);
                    absent.resize(step.item + 1, {SIZE_MAX, 1});
                }
                const double chance = absent[step.item].first == use ? absent[step.item].second : 1;
                support[step.item] += chance * step.probability;
                absent[step.item] = {use, chance * (1 - step.probability)};
                certain_ = certain_ && step.probability == 1;
            }
        }
        itemOfRank_.resize(support.size());
        std::iota(itemOfRank_.begin(), itemOfRank_.end(), 0);
        std::ranges::stable_sort(itemOfRank_, std::greater(), [&](ItemId i) { return support[i]; });
        if (!query.closed && query.top > 0 && query.top <= support.size()) {
            collector_.raiseTo(support[itemOfRank_[query.top - 1]]);
        }
        std::erase_if(itemOfRank_, [&](ItemId i) { return !collector_.frequent(support[i]); });
        std::vector<ItemId> rankOfItem(support.size(), UINT32_MAX);
        for (ItemId rank = 0; rank < itemOfRank_.size(); ++rank) {
            rankOfItem[itemOfRank_[rank]] = rank;
        }
        sets_ = asSets(uses, rankOfItem);
        tallies_.resize(itemOfRank_.size());
        inPattern_.resize(itemOfRank_.size());
    }

    Prefix extended(const Prefix& prefix, ItemId rank, bool perfect) {
        const bool optional = perfect && !closed_;
        return {collector_.link(prefix.last, itemOfRank_[rank],
                                optional ? Patterns::Join::Optional : Patterns::Join::Next),
                prefix.fixed + (optional ? 0 : 1), prefix.optional + (optional ? 1 : 0)};
    }

    void report(const Prefix& prefix, double support) {
        if (prefix.last == Patterns::root) {
            return;
        }
        if (!closed_) {
            collector_.expectAtLeast(std::ldexp(1, prefix.fixed + prefix.optional) - 1);
        }
        collector_.add(prefix.last, support,
                       std::ldexp(1, prefix.optional) - (prefix.fixed == 0 ? 1 : 0));
    }

    /// Calls `visit(row, step)` for each item that ranks before `end`.
    template <class Visit> void scan(std::span<const Row> rows, ItemId end, Visit visit) {
        for (const Row& row : rows) {
            // The rows of a pattern are scattered, so the time goes on waiting for memory.
            __builtin_prefetch(
                rows[std::min<std::size_t>(&row - rows.data() + 12, rows.size() - 1)].items.data());
            auto step = row.items.begin();
            for (; step != row.items.end() && step->item < end; ++step) {
                visit(row, *step);
            }
            collector_.charge(2 * (step - row.items.begin()) + 2);
        }
    }

    /// Sorts the items of `rows` that rank before `end` into perfect and merely frequent ones.
    void tally(std::span<const Row> rows, ItemId end, std::vector<ItemId>& perfect,
               std::vector<Candidate>& candidates) {
        std::vector<ItemId> seen;
        scan(rows, end, [&](const Row& row, const Step& step) {
            Tally& tally = tallies_[step.item];
            if (tally.slot == 0) {
                tally.slot = 1;
                seen.push_back(step.item);
            }
            tally.support += row.mass * step.probability;
            tally.certainRows += step.probability == 1 ? 1 : 0;
        });
        for (const ItemId rank : seen) {
            const Tally tally = std::exchange(tallies_[rank], {});
            if (!inPattern_[rank] && tally.certainRows == rows.size()) {
                perfect.push_back(rank);
            } else if (!inPattern_[rank] && collector_.frequent(tally.support)) {
                candidates.push_back({rank, tally.support});
            }
        }
        std::ranges::sort(candidates, {}, &Candidate::rank);
    }

    void growRows(std::span<const Row> rows, ItemId bound, Prefix prefix, double support) {
        // A closed pattern must also be checked against the items that it may not take.
        const ItemId end = closed_ ? UINT32_MAX : bound;
        std::vector<ItemId> perfect;
        std::vector<Candidate> candidates;
        tally(rows, end, perfect, candidates);
        if (std::ranges::any_of(perfect, [&](ItemId rank) { return rank > bound; })) {
            return;
        }
        for (const ItemId rank : perfect) {
            prefix = extended(prefix, rank, true);
            inPattern_[rank] = true;
        }
        report(prefix, support);

        const std::size_t usable =
            std::ranges::lower_bound(candidates, bound, {}, &Candidate::rank) - candidates.begin();
        double cells = 0;
        for (std::size_t i = 0; i < usable; ++i) {
            cells += candidates[i].support;
        }
        const bool dense = cells * 16 > support * static_cast<double>(usable);
        if (certain_ && dense && support <= 8 * static_cast<double>(rows.size())) {
            branchOnBits(rows, end, candidates, usable, prefix, support);
        } else if (usable > 0) {
            branchOnRows(rows, bound, std::span(candidates).first(usable), prefix);
        }
        for (const ItemId rank : perfect) {
            inPattern_[rank] = false;
        }
    }

    /// Calls `visit(row, step, index)` for each occurrence of one of `candidates`.
    template <class Visit>
    void deliver(std::span<const Row> rows, ItemId end, std::span<const Candidate> candidates,
                 Visit visit) {
        for (std::uint32_t i = 0; i < candidates.size(); ++i) {
            tallies_[candidates[i].rank].slot = i + 1;
        }
        scan(rows, end, [&](const Row& row, const Step& step) {
            if (const std::uint32_t slot = tallies_[step.item].slot; slot > 0) {
                visit(row, step, slot - 1);
            }
        });
        for (const Candidate& candidate : candidates) {
            tallies_[candidate.rank].slot = 0;
        }
    }

    void branchOnRows(std::span<const Row> rows, ItemId bound,
                      std::span<const Candidate> candidates, const Prefix& prefix) {
        std::vector<std::vector<Row>> rowsOf(candidates.size());
        deliver(rows, bound, candidates, [&](const Row& row, const Step& step, std::size_t i) {
            rowsOf[i].push_back({row.items, row.mass * step.probability});
        });
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (const auto [rank, support, bits] = candidates[i]; collector_.frequent(support)) {
                inPattern_[rank] = true;
                growRows(rowsOf[i], rank, extended(prefix, rank, false), support);
                inPattern_[rank] = false;
            }
        }
    }

    void branchOnBits(std::span<const Row> rows, ItemId end, std::span<Candidate> candidates,
                      std::size_t usable, const Prefix& prefix, double support) {
        words_ = (static_cast<std::size_t>(support) + 63) / 64;
        std::vector<Bits> bits(words_ * candidates.size());
        std::vector<std::size_t> firstBit{0};
        for (const Row& row : rows) {
            firstBit.push_back(firstBit.back() + static_cast<std::size_t>(row.mass));
        }
        deliver(rows, end, candidates, [&](const Row& row, const Step&, std::size_t i) {
            const std::size_t index = &row - rows.data();
            for (std::size_t bit = firstBit[index]; bit < firstBit[index + 1]; ++bit) {
                bits[i * words_ + bit / 64] |= Bits{1} << bit % 64;
            }
        });
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            candidates[i].bits = &bits[i * words_];
        }
        barred_.clear();
        for (const Candidate& candidate : candidates.subspan(usable)) {
            barred_.push_back(candidate.bits);
        }
        growBits(candidates.first(usable), prefix, 0);
    }

    /// Whether an item that the pattern may not take is in all its rows.
    bool hasBarredPerfectItem(const Bits* rows) {
        collector_.charge(4 * barred_.size());
        return std::any_of(barred_.rbegin(), barred_.rend(), [&](const Bits* other) {
            return std::equal(rows, rows + words_, other,
                              [](Bits a, Bits b) { return (a & ~b) == 0; });
        });
    }

    void growBits(std::span<Candidate> candidates, const Prefix& prefix, std::size_t depth) {
        std::ranges::sort(candidates, std::greater(), &Candidate::support);
        Level& level = depth < levels_.size() ? levels_[depth] : levels_.emplace_back();
        level.bits.resize(std::max(level.bits.size(), words_ * candidates.size()));
        const std::size_t barredAbove = barred_.size();
        for (std::size_t i = candidates.size(); closed_ && i-- > 0;) {
            barred_.push_back(candidates[i].bits);
        }
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const Candidate& chosen = candidates[i];
            if (!collector_.frequent(chosen.support)) {
                break;
            }
            if (closed_ && (barred_.pop_back(), hasBarredPerfectItem(chosen.bits))) {
                continue;
            }
            collector_.charge(i * (words_ / 2 + 4));
            Prefix longer = extended(prefix, chosen.rank, false);
            level.candidates.clear();
            for (const Candidate& other : candidates.first(i)) {
                Bits* const both = &level.bits[level.candidates.size() * words_];
                const auto support =
                    static_cast<double>(intersectBits(chosen.bits, other.bits, both, words_));
                if (support == chosen.support) {
                    longer = extended(longer, other.rank, true);
                } else if (collector_.frequent(support)) {
                    level.candidates.push_back({other.rank, support, both});
                }
            }
            report(longer, chosen.support);
            if (!level.candidates.empty()) {
                growBits(level.candidates, longer, depth + 1);
            }
        }
        barred_.resize(barredAbove);
    }

    bool closed_;
    bool certain_ = true;
    Collector collector_;
    Uses sets_; ///< Their items are ranks.
    std::vector<ItemId> itemOfRank_;
    std::vector<Tally> tallies_;
    std::vector<bool> inPattern_;
    std::size_t words_ = 0;
    std::deque<Level> levels_;
    std::vector<const Bits*> barred_;
};

} // namespace

Patterns mineItemsets(const Uses& uses, const PatternQuery& query) {
    return ItemsetSearch(uses, query).run();
}

} // namespace jackdaw::mining
