#pragma once

#include <vector>

#include "search/task.hpp"

namespace jackdaw::search {

/// Whether only an invented input causes a fault, so that it shows a precondition and no defect.
[[nodiscard]] bool isPrecondition(Evaluator& evaluator, const Fault& fault, const Input& input);

/// Each fault once, with the most telling input.
class FindingLog {
public:
    explicit FindingLog(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// May run the input again.
    void note(const Fault& fault, const Input& input);

    /// How often a repair of this fault has come to nothing.
    unsigned& failedRepairs(const Fault& fault) { return recordOf(fault).failedRepairs; }

    [[nodiscard]] std::vector<Finding> findings() const;

private:
    struct Record {
        Finding finding;
        unsigned count = 0;
        unsigned failedRepairs = 0;
    };

    Record& recordOf(const Fault& fault);

    Evaluator& evaluator_;
    std::vector<Record> records_;
};

} // namespace jackdaw::search
