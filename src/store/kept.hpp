#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "store/kept_input.hpp"

/// What OUT remembers between runs. The members' names are the keys of kept.json, which every
/// later release must read: add members, and never rename one. Ids and hashes are in hexadecimal.
namespace jackdaw::store {

inline constexpr const char* keptFileName = "kept.json";
inline constexpr int keptFormat = 1;

struct KeptTest {
    std::string name;
    std::vector<std::string> text; ///< Its lines, as they stand in the test file.
    KeptInput input;
    std::string rules;              ///< A hash of the user's rules that it was written under.
    std::vector<std::string> kills; ///< Mutants.
    std::string code;               ///< A hash of the functions that it killed them in.
};

struct KeptFinding {
    std::string kind;
    std::string function;
    std::uint32_t line = 0;
    std::uint32_t ensure = 0;
    bool precondition = false;
    KeptInput input;
    std::string caller;
};

/// A goal that was sought in vain. It is sought again when `code` or `effort` changes.
struct OpenGoal {
    std::string id;
    std::string kind;
    std::string function;
    std::string code;
    std::string effort;
    bool infeasible = false;
    std::string note;
    std::string test; ///< Basis paths cannot be measured one test at a time, so those that have a
    std::string path; ///< test are here too, with its name and their text.
};

/// A C file and its flags, with paths as seen from OUT.
struct KeptSource {
    std::string path;
    std::string compiler;
    std::vector<std::string> flags;
    std::vector<std::string> target;
    std::vector<std::string> dropped;
};

/// What the integration tests were planned from. Empty for any other unit.
struct KeptPlan {
    std::vector<KeptSource> sources;
    std::vector<std::string> roots;
    std::vector<double> weights;
    std::vector<std::string> order; ///< The function of each step.
};

struct CreditedFunction {
    std::string code;               ///< A hash of it, its callers and its callees.
    std::vector<std::string> shown; ///< Edges, statements and mutants.
};

/// What the user's suite outside OUT was last measured to do for a unit.
struct KeptCredit {
    std::map<std::string, std::string>
        files; ///< Hashes of its sources, by their paths from the unit.
    std::map<std::string, CreditedFunction> functions;
};

struct KeptItem {
    std::vector<std::string> operations;
    std::vector<std::string> calls;
    std::string support; ///< A number, which may have a fraction.
};

/// What the uses in a log were last seen to do in a unit.
struct KeptField {
    std::string log;  ///< Its name; empty without one.
    std::string code; ///< A hash of the unit's functions.
    std::uint64_t uses = 0;
    std::uint64_t mined = 0;
    std::vector<KeptItem> items;
    std::vector<std::string> reached; ///< Goals of functions and branches.
};

struct KeptUnit {
    std::string stem;
    KeptSource source;
    std::vector<KeptSource> linked;
    bool registers = false;
    std::vector<std::string> goals;
    std::string link;
    bool masking = false;
    std::uint64_t fewest = 0;
    std::vector<KeptTest> tests;
    std::vector<KeptFinding> findings;
    std::vector<OpenGoal> open;
    /// For each justification, waiver and review: a hash of what it was about when first seen.
    std::map<std::string, std::string> seals;
    KeptCredit existing;
    KeptPlan plan;
    KeptField field;
};

struct WrittenFile {
    std::string hash;
    std::string unit; ///< Its stem; empty for a file that all units share.
};

/// What one run with `--shard` has done.
struct KeptShard {
    std::uint32_t index = 0;
    std::uint32_t count = 0;
    std::vector<std::string> stems;
    std::map<std::string, std::string> basis; ///< The sources and settings that all shards share.
    std::map<std::string, std::string> failures; ///< Why a file was not tested.
};

struct Kept {
    int format = keptFormat;
    std::string settings; ///< Where jackdaw.toml is, as seen from OUT.
    std::vector<KeptUnit> units;
    std::map<std::string, WrittenFile> files;
    std::vector<KeptShard> shards;
};

[[nodiscard]] std::string hexadecimal(std::uint64_t hash);

/// A checkout may turn line ends into CR LF, which this does not take for an edit.
[[nodiscard]] std::string hashOfContents(std::string_view bytes);

[[nodiscard]] std::string encodeKept(const Kept& kept);

/// Throws InputError, which names `file`, for damaged text and for a later format.
[[nodiscard]] Kept decodeKept(std::string_view text, const std::string& file);

} // namespace jackdaw::store
