#include "store/kept.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/hash.hpp"
#include "system/json_input.hpp"

namespace jackdaw::store {

// NOLINTBEGIN
#define JACKDAW_KEYS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
JACKDAW_KEYS(KeptObject, role, name, type, count, heap, parameter, call, values)
JACKDAW_KEYS(KeptCall, function, arguments, repeats, pinned)
JACKDAW_KEYS(KeptInput, objects, calls, failure, rounds, step)
JACKDAW_KEYS(KeptTest, name, text, input, rules, kills, code)
JACKDAW_KEYS(KeptFinding, kind, function, line, ensure, precondition, input, caller)
JACKDAW_KEYS(OpenGoal, id, kind, function, code, effort, infeasible, note, test, path)
JACKDAW_KEYS(KeptSource, path, compiler, flags, target, dropped)
JACKDAW_KEYS(KeptPlan, sources, roots, weights, order)
JACKDAW_KEYS(CreditedFunction, code, shown)
JACKDAW_KEYS(KeptCredit, files, functions)
JACKDAW_KEYS(KeptItem, operations, calls, support)
JACKDAW_KEYS(KeptField, log, code, uses, mined, items, reached)
JACKDAW_KEYS(KeptUnit, stem, source, linked, registers, goals, link, masking, fewest, tests,
             findings, open, seals, existing, plan, field)
JACKDAW_KEYS(WrittenFile, hash, unit)
JACKDAW_KEYS(KeptShard, index, count, stems, basis, failures)
JACKDAW_KEYS(Kept, format, settings, units, files, shards)
#undef JACKDAW_KEYS
// NOLINTEND

namespace {

using nlohmann::json;

/// Lays the file out for line-based diffs: a line for each line of a test, and one for its input.
void layOut(const json& value, const std::string& key, std::size_t depth, std::string& text) {
    const bool isFlat = std::ranges::all_of(value, &json::is_primitive);
    if (value.empty() || key == "input" ||
        (isFlat && key != "text" && key != "seals" && key != "basis")) {
        text += value.dump(-1, ' ', false, json::error_handler_t::replace);
        return;
    }
    const char* before = value.is_array() ? "[\n" : "{\n";
    for (const auto& member : value.items()) {
        text += before + std::string(depth + 1, ' ');
        text +=
            value.is_array()
                ? ""
                : json(member.key()).dump(-1, ' ', false, json::error_handler_t::replace) + ": ";
        layOut(member.value(), member.key(), depth + 1, text);
        before = ",\n";
    }
    text += "\n" + std::string(depth, ' ') + (value.is_array() ? "]" : "}");
}

/// Only weights have fractions. The conversion of another to a count might be undefined.
bool hasWholeNumbers(const json& value) {
    if (value.is_primitive()) {
        return !value.is_number_float();
    }
    for (const auto& member : value.items()) {
        if (member.key() != "weights" && !hasWholeNumbers(member.value())) {
            return false;
        }
    }
    return true;
}

bool staysInside(const std::string& name) {
    const std::filesystem::path path(name);
    return !name.empty() && path.is_relative() && std::ranges::count(path, "..") == 0;
}

} // namespace

std::string hexadecimal(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

std::string hashOfContents(std::string_view bytes) {
    std::string text(bytes);
    std::erase(text, '\r');
    return hexadecimal(hashText(text));
}

std::string encodeKept(const Kept& kept) {
    std::string text;
    layOut(kept, "", 0, text);
    return text + "\n";
}

Kept decodeKept(std::string_view text, const std::string& file) {
    const JsonRefusal damaged{file, "this file is damaged",
                              "restore it from version control; after a merge conflict, take one "
                              "side of the whole folder and run gen again"};
    const auto require = [&](bool holds, const std::string& cause) {
        if (!holds) {
            throw InputError({file}, damaged.verdict + ": " + cause, damaged.wayOut);
        }
    };
    Kept kept;
    readJson(text, damaged, [&](const json& document) {
        if (const double format = document.at("format"); format > keptFormat) {
            throw InputError({file},
                             fmt::format("this file has format {}, and this Jackdaw reads up to {}",
                                         format, keptFormat),
                             "use the release of Jackdaw that wrote it, or a later one");
        }
        require(hasWholeNumbers(document), "it has a fraction where a whole number belongs");
        document.get_to(kept);
    });
    kept.format = keptFormat;
    require(std::ranges::all_of(kept.files, [](auto& any) { return staysInside(any.first); }) &&
                std::ranges::all_of(kept.units, staysInside, &KeptUnit::stem),
            "it names a file outside its folder");
    return kept;
}

} // namespace jackdaw::store
