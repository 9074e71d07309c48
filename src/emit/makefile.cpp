#include "emit/makefile.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/host_copy.hpp"
#include "emit/target_rules.hpp"
#include "support/c_text.hpp"
#include "support/error.hpp"

namespace jackdaw::emit {
namespace {

constexpr std::string_view head =
    R"(# Builds and runs the tests. Written by Jackdaw, which it does not need.
#
#   make              builds a program for each unit, in $(BUILD)
#   make test         runs them
#   make test-target  runs those of firmware on its own instruction set
#   make findings     runs the reproducers of findings, which fail, under the sanitizers
#
# CC may be gcc or clang. EXTRA_CFLAGS go to both compiling and linking.

BUILD ?= build
HASH := \#

# Calls stay calls, so that stubs can take them, and floats are not fused.
TEST_FLAGS = -w -Wno-everything -U_FORTIFY_SOURCE -fno-builtin -fno-inline -fno-strict-aliasing \
    -ffp-contract=off -ffunction-sections -fdata-sections -fpatchable-function-entry=5
# With room for patches, gcc 12 would keep a linked file's unused functions.
LINKED_FLAGS = -fpatchable-function-entry=0 -falign-functions=16
# A stub wins over a linked definition, and code that no test reaches needs none.
LINK_FLAGS = -Wl,--gc-sections -Wl,--allow-multiple-definition -lm

# See jackdaw_registers.c.
GCC_REGISTER_FLAGS = -fsanitize=thread --param tsan-distinguish-volatile=1
ifneq ($(findstring clang,$(shell $(CC) --version)),)
REGISTER_FLAGS = -Xclang -fsanitize=thread -mllvm -tsan-distinguish-volatile \
    -mllvm -tsan-instrument-read-before-write -mllvm -tsan-instrument-atomics=0
else
REGISTER_FLAGS = $(GCC_REGISTER_FLAGS)
# A stub may need an aligned stack where the function that it replaces does not.
TEST_FLAGS += -fno-ipa-stack-alignment
endif

# In a list of dependencies, a wildcard replaces what make would take for syntax.
COMPILE = mkdir -p $(@D) && $(CC) $(TEST_FLAGS) $(1) $(EXTRA_CFLAGS) -MMD -MP -MF $@.d- -c $< -o $@ && \
    LC_ALL=C sed -e 's/[;=|%]/?/g' -e 's/::*\([^ ]\)/*\1/g' $@.d- > $(@:.o=.d) && rm $@.d-
LINK = $(CC) $(1) $(EXTRA_CFLAGS) $^ $(LINK_FLAGS) -o $@

all:
)";

constexpr std::string_view unitRules = R"(
# {name}
PROGRAMS += $(BUILD)/test_{stem}
$(BUILD)/test_{stem} $(BUILD)/findings_{stem}: $(BUILD)/%: $(BUILD)/%.o {objects}
	$(call LINK,{abi})
$(BUILD)/test_{stem}.o $(BUILD)/findings_{stem}.o: $(BUILD)/%.o: %.c $(wildcard user_{stem}.c) $(BUILD)/settings{copy}
	$(call COMPILE,$(FLAGS_{stem}))
FLAGS_{stem} = {flags}
)";

constexpr std::string_view copyRule = R"(
$(BUILD)/copy_%/stamp: copy_%.sh always
	@sh $< $(@D)
)";

constexpr std::string_view supportRule = R"(
support: $(BUILD)/{folder}/jackdaw.o $(BUILD)/{folder}/jackdaw_host.o
$(BUILD)/{folder}/%.o: %.c $(BUILD)/settings
	$(call COMPILE,{abi})
)";

constexpr std::string_view tail = R"make(
all: $(PROGRAMS)

TOTAL = awk ' \
    /^[0-9]+ passed, [0-9]+ failed$$/ {{ passed += $$1; failed += $$3; ++ended; next }} \
    {{ print }} \
    END {{ failed += $(words $^) - ended; print passed + 0 " passed, " failed " failed"; exit failed > 0 }}'

test: $(PROGRAMS)
	@for program in $^; do "$$program"; done | $(TOTAL)

findings:
	@$(MAKE) --no-print-directory reproduce BUILD=$(BUILD)/sanitized \
	    EXTRA_CFLAGS='-g -fsanitize={sanitizers} -fno-sanitize=shift-base -fno-sanitize-recover=all $(EXTRA_CFLAGS)'

reproduce: $(patsubst %.c,$(BUILD)/%,$(wildcard findings_*.c))
	@for program in $^; do "$$program"; done; true

# Rebuilds all when the compiler or its flags change.
$(BUILD)/settings: Makefile always
	@mkdir -p $(@D); echo '$(subst ',,$(CC) $(EXTRA_CFLAGS))' | cat - Makefile | cksum | \
	    {{ read -r sum; [ "$$sum" = "$$(cat $@ 2>/dev/null)" ] || echo "$$sum" > $@; }}

clean:
	rm -f $(PROGRAMS) $(BUILD)/settings $(wildcard $(BUILD)/*.[od] $(BUILD)/support*/*.[od])
	rm -rf $(wildcard $(BUILD)/copy_* $(BUILD)/target)

.PHONY: all support test findings reproduce clean always
.SECONDARY:
-include $(wildcard unity/*.mk $(BUILD)/*.d $(BUILD)/support*/*.d)
)make";

std::string makeWord(const std::string& word) {
    const bool isPlain = std::ranges::all_of(word, [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("-_=./+:").find(static_cast<char>(c)) != std::string_view::npos;
    });
    std::string quoted;
    for (const char c : word) {
        quoted += c == '\''   ? R"('\'')"
                  : c == '$'  ? "$$"
                  : c == '#'  ? "$(HASH)"
                  : c == '\n' ? " "
                              : std::string(1, c);
    }
    return isPlain ? word : "'" + quoted + "'";
}

} // namespace

std::string supportFolder(std::size_t index) {
    return fmt::format("support{}", index);
}

std::string supportFolder(const SuiteUnit& /*unit*/) {
    return supportFolder(0);
}

std::string linkedName(const SuiteUnit& unit, std::size_t index) {
    const std::string stem = safeStem(unit.linked[index].path);
    const auto same =
        std::count_if(unit.linked.begin(), unit.linked.begin() + static_cast<std::ptrdiff_t>(index),
                      [&](const SuiteSource& other) { return safeStem(other.path) == stem; });
    return fmt::format("linked_{}_{}{}", unit.stem, stem,
                       same == 0 ? "" : std::to_string(same + 1));
}

std::string makeWords(const std::filesystem::path& out, const std::vector<std::string>& flags) {
    std::vector<std::string> words;
    for (const std::string& flag : flags) {
        const auto pathFlag = asPathFlag(flag);
        words.push_back(
            makeWord(pathFlag ? pathFlag->option + pathFrom(out, pathFlag->path) : flag));
    }
    return fmt::format("{}", fmt::join(words, " "));
}

std::string flagWords(const std::filesystem::path& out, const SuiteSource& source) {
    const HostCopy copy(out, source);
    const std::filesystem::path header = targetHeaderIn(source.build.flags);
    std::vector<std::string> words;
    if (copy.isNeeded()) {
        words.emplace_back("-iquote$(BUILD)");
    }
    for (const std::string& flag : source.build.flags) {
        const auto pathFlag = asPathFlag(flag);
        if (pathFlag && pathFlag->path == header) {
            words.push_back(pathFlag->option + header.filename().string());
            continue;
        }
        const std::string place = pathFlag ? copy.placeOf(pathFlag->path) : "";
        if (pathFlag && !place.empty()) {
            words.push_back(pathFlag->option + "$(BUILD)/" + makeWord(place));
        }
        // The folder itself follows its copy, for headers that the source takes up later.
        if (place.empty() || !pathFlag || std::filesystem::is_directory(pathFlag->path)) {
            words.push_back(makeWords(out, {flag}));
        }
    }
    if (copy.isNeeded()) {
        words.push_back(makeWords(out, {"-I" + source.path.parent_path().string()}));
    }
    return fmt::format("{}", fmt::join(words, " "));
}

std::string copyPrerequisite(const std::filesystem::path& out, const SuiteSource& source) {
    const HostCopy copy(out, source);
    return copy.isNeeded() ? " $(BUILD)/" + copy.name() + "/stamp" : "";
}

std::string makefileOf(const std::filesystem::path& out, std::span<const SuiteUnit> units) {
    std::string text(head);
    std::map<std::string, std::string> supportFolders;
    std::set<std::string> linkedNames;
    for (const SuiteUnit& unit : units) {
        const std::string abi = makeWords(out, unit.source.build.abiFlags);
        const auto [folder, isNew] =
            supportFolders.try_emplace(abi, supportFolder(supportFolders.size()));
        text += isNew ? fmt::format(supportRule, fmt::arg("folder", folder->second),
                                    fmt::arg("abi", abi))
                      : "";
        std::string objects =
            fmt::format("$(addprefix $(BUILD)/{}/,jackdaw.o jackdaw_host.o{})", folder->second,
                        unit.usesRegisters ? " jackdaw_registers.o" : "");
        std::string linkedRules;
        for (std::size_t i = 0; i < unit.linked.size(); ++i) {
            const std::string name = linkedName(unit, i);
            if (!linkedNames.insert(name).second) {
                throw InputError(
                    {displayName(unit.source.path)},
                    fmt::format("its tests and another file's would both need {}.c", name),
                    "give one of the two files another folder with -o");
            }
            objects += " $(BUILD)/" + name + ".o";
            linkedRules += fmt::format("$(BUILD)/{0}.o: {0}.c $(BUILD)/settings{2}\n\t$(call "
                                       "COMPILE,$(FLAGS_{0}))\nFLAGS_{0} = {1}\n",
                                       name, flagWords(out, unit.linked[i]) + " $(LINKED_FLAGS)",
                                       copyPrerequisite(out, unit.linked[i]));
        }
        std::string name = cCommentText(unit.source.path.filename().string());
        std::ranges::replace(name, '\\', '.');
        text +=
            fmt::format(unitRules, fmt::arg("name", name), fmt::arg("stem", unit.stem),
                        fmt::arg("objects", objects), fmt::arg("abi", abi),
                        fmt::arg("copy", copyPrerequisite(out, unit.source)),
                        fmt::arg("flags", flagWords(out, unit.source) +
                                              (unit.usesRegisters ? " $(REGISTER_FLAGS)" : "")));
        text += linkedRules;
    }
    text += text.find("$(BUILD)/copy_") != std::string::npos ? copyRule : "";
    return text + targetRulesOf(out, units) +
           fmt::format(tail,
                       fmt::arg("sanitizers", std::ranges::any_of(units, &SuiteUnit::usesRegisters)
                                                  ? "undefined"
                                                  : "address,undefined"));
}

} // namespace jackdaw::emit
