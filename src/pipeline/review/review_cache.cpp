#include "pipeline/review/review_cache.hpp"

#include <fmt/format.h>

#include "support/hash.hpp"
#include "support/wire.hpp"

namespace jackdaw::gen {
namespace {

struct Recollection {
    std::uint64_t filesHash = 0;
    verify::Measurement measurement;
};

fs::path recollectionFile(const store::KeptUnit& kept, const store::Folder& folder) {
    return cacheDirectory() / "reviews" /
           store::hexadecimal(hashText((folder.path() / kept.stem).string()));
}

/// What a recollection's file starts with. It covers the `record` after it, which may be damaged.
std::string recollectionKey(const Review& review, const store::KeptUnit& kept,
                            std::string_view record) {
    std::uint64_t hash = mixHash(review.setUpHash, hashText(record));
    for (const store::KeptTest& test : kept.tests) {
        hash = mixHash(hash, hashText(wire::encode(test.text) + test.code + test.rules));
    }
    for (const store::KeptFinding& finding : kept.findings) {
        hash = mixHash(mixHash(hash, hashText(finding.kind + finding.function)), finding.line);
    }
    return store::hexadecimal(hash);
}

} // namespace

std::uint64_t hashOfSetUp(const Unit& unit, const std::string& ownText) {
    std::string text = fmt::format(
        "{} {} {} {} {} {}", fs::last_write_time("/proc/self/exe").time_since_epoch().count(),
        fmt::join(unit.suite.source.build.flags, " "), fmt::join(unit.ruleHashes, " "),
        unit.mutants.size(), ownText, hashText(unit.probedText));
    for (const frontend::LinkedFile& file : unit.linked) {
        text += frontend::instrumentLinkedFile(file.source.path, hostBuildOf(file.source).flags,
                                               file.names, unit.program);
    }
    return hashText(text);
}

std::uint64_t hashOfFiles(const std::vector<std::string>& files) {
    std::uint64_t hash = 0;
    for (const std::string& file : files) {
        hash = mixHash(hash, fs::is_regular_file(file) ? hashText(readFile(file)) : 0);
    }
    return hash;
}

void rememberReview(const Review& review, const store::KeptUnit& kept, const UnitReport& report,
                    const store::Folder& folder) {
    Recollection record{review.filesHash, {.files = review.files}};
    for (const TestReport& test : report.tests) {
        std::vector<Feature> edges = test.features;
        // The kills of Jackdaw's own tests are in kept.json.
        std::erase_if(edges, [&](Feature any) {
            return test.authorship != Authorship::User && any >= report.program.edgeCount();
        });
        record.measurement.tests.push_back({test.name, test.failure, std::move(edges), test.marks});
    }
    const std::string bytes = wire::encode(record);
    try {
        writeFile(recollectionFile(kept, folder),
                  recollectionKey(review, kept, bytes) + "\n" + bytes);
    } catch (const InputError&) {
        return; // Without a cache the next run replays the tests.
    }
}

std::optional<verify::Measurement> recallReview(Review& review, const store::KeptUnit& kept,
                                                const store::Folder& folder) {
    try {
        const std::string bytes = readFile(recollectionFile(kept, folder));
        const std::string_view rest = std::string_view(bytes).substr(bytes.find('\n') + 1);
        if (!bytes.starts_with(recollectionKey(review, kept, rest))) {
            return std::nullopt;
        }
        auto record = wire::decode<Recollection>(rest);
        review.files = record.measurement.files;
        review.filesHash = hashOfFiles(review.files);
        return review.filesHash == record.filesHash ? std::optional(std::move(record.measurement))
                                                    : std::nullopt;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

} // namespace jackdaw::gen
