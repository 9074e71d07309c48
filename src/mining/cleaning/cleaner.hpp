#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mining/cleaning/pu_svm.hpp"
#include "mining/names.hpp"
#include "mining/read/log_source.hpp"
#include "mining/templates/template_miner.hpp"

namespace jackdaw::mining {

struct CleaningReport {
    std::size_t kept = 0;
    std::size_t dropped = 0;
    std::vector<Template> droppedKinds; ///< The most frequent first.
};

/// Passes on the records that are like those which a user has marked, each with its probability.
/// It holds back the start of the log until it has learnt from it, and streams the rest.
class Cleaner {
public:
    /// `marks` is a file of lines copied from the log. Records need their whole lines.
    Cleaner(const fs::path& marks, LogSource& log, RecordSink sink);

    void add(Record& record);

    /// Throws InputError when no mark is like any line of the log.
    [[nodiscard]] CleaningReport finish();

private:
    struct Mark {
        std::string text;
        unsigned line;
    };

    void learn();
    void chooseVocabulary();
    const Features& featuresOf(std::string_view line);
    void judge(Record& record, const PuSvm& svm);

    LogSource& log_;
    RecordSink sink_;
    std::string marksFile_;
    std::vector<Mark> marks_;
    std::vector<Record> sample_;
    Names vocabulary_;
    Features features_;
    std::set<Features> marked_;
    std::optional<PuSvm> svm_;
    TemplateMiner dropped_;
    CleaningReport report_;
};

} // namespace jackdaw::mining
