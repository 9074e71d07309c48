#include "store/kept.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/hash.hpp"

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
JACKDAW_KEYS(KeptUnit, stem, source, linked, registers, goals, link, masking, fewest, tests,
             findings, open, seals, existing, plan)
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
        text += value.is_array() ? "" : json(member.key()).dump() + ": ";
        layOut(member.value(), member.key(), depth + 1, text);
        before = ",\n";
    }
    text += "\n" + std::string(depth, ' ') + (value.is_array() ? "]" : "}");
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
    const auto damaged = [&](const std::string& cause, std::size_t byte) {
        const auto line = byte == 0 ? 0 : 1 + std::ranges::count(text.substr(0, byte - 1), '\n');
        return InputError({file, static_cast<unsigned>(line)}, "this file is damaged: " + cause,
                          "restore it from version control; after a merge conflict, take one "
                          "side of the whole folder and run gen again");
    };
    try {
        const json document = json::parse(text);
        if (const int format = document.at("format"); format > keptFormat) {
            throw InputError({file},
                             fmt::format("this file has format {}, and this Jackdaw reads up to {}",
                                         format, keptFormat),
                             "use the release of Jackdaw that wrote it, or a later one");
        }
        auto kept = document.get<Kept>();
        kept.format = keptFormat;
        if (!std::ranges::all_of(kept.files, [](auto& any) { return staysInside(any.first); }) ||
            !std::ranges::all_of(kept.units, staysInside, &KeptUnit::stem)) {
            throw damaged("it names a file outside its folder", 0);
        }
        return kept;
    } catch (const json::parse_error& error) {
        throw damaged("it is not JSON", error.byte);
    } catch (const json::exception& error) {
        throw damaged(error.what(), 0);
    }
}

} // namespace jackdaw::store
