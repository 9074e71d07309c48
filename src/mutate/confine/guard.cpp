#include "mutate/confine/guard.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "mutate/confine/journal.hpp"
#include "mutate/runtime/table.h"
#include "runtime/jackdaw_calls.h"

namespace jackdaw::mutate {
namespace {

bool isAllowedUnconfined() {
    const char* setting = std::getenv(JACKDAW_UNCONFINED);
    return setting != nullptr && *setting == '1';
}

bool carriesMutant(pid_t thread) {
    rlimit limit{};
    return prlimit(thread, RLIMIT_LOCKS, nullptr, &limit) != 0 ||
           limit.rlim_cur == JACKDAW_MUTANT_MARK;
}

bool liesIn(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Effect inGeneral(const Effect& effect) {
    return effect.kind == Effect::Kind::Create
               ? Effect{effect.kind, fs::path(effect.subject).parent_path()}
               : effect;
}

/// The files that one run has made, and may do anything with.
class OwnFiles {
public:
    [[nodiscard]] bool hold(const Effect& effect) const {
        for (fs::path path = effect.subject;
             effect.kind != Effect::Kind::Other && path.has_relative_path();
             path = path.parent_path()) {
            if (paths_.contains(path)) {
                return true;
            }
        }
        return false;
    }

    /// A new name for an older file does not make it the run's.
    void add(const std::vector<Effect>& effects) {
        if (!effects.empty() && effects.back().kind == Effect::Kind::Create &&
            (effects.size() == 1 || hold(effects.front()))) {
            paths_.insert(effects.back().subject);
        }
    }

private:
    std::set<fs::path> paths_;
};

class MutantRun {
public:
    explicit MutantRun(const std::set<Effect>& originals) : originals_(originals) {}

    bool permits(const HeldCall& call) {
        const bool isMutant = carriesMutant(call.thread);
        std::string deed;
        try {
            deed = firstRefused(effectsOf(call), isMutant);
        } catch (const std::system_error& error) {
            // A process that was killed meanwhile has done nothing.
            deed = isMutant && error.code() != std::errc::no_such_process &&
                           error.code() != std::errc::no_such_file_or_directory
                       ? "make a call of " + call.name + " that cannot be examined or undone"
                       : "";
            if (isMutant && deed.empty()) {
                return false;
            }
        }
        if (!deed.empty()) {
            refused = refused.empty() ? deed : refused;
            kill(call.thread, SIGKILL);
        }
        return deed.empty();
    }

    std::string refused;

private:
    [[nodiscard]] bool isHarmless(const Effect& effect) const {
        return own_.hold(effect) || originals_.contains(inGeneral(effect)) ||
               (effect.kind == Effect::Kind::Create && (liesIn(effect.subject, workingFolder_) ||
                                                        liesIn(effect.subject, temporaryFolder_)));
    }

    std::string firstRefused(const std::vector<Effect>& effects, bool isMutant) {
        for (const Effect& effect : effects) {
            if (isMutant && !isHarmless(effect)) {
                return effect.text();
            }
        }
        for (const Effect& effect : effects) {
            if (effect.kind == Effect::Kind::Create) {
                journal_.noteNew(effect.subject);
            } else if (effect.kind != Effect::Kind::Other && !own_.hold(effect) &&
                       (isMutant || !isHarmless(effect))) {
                journal_.keep(effect.subject, effect.kind == Effect::Kind::Move);
            }
        }
        own_.add(effects);
        return "";
    }

    const std::set<Effect>& originals_;
    const fs::path workingFolder_ = fs::current_path();
    const fs::path temporaryFolder_ = fs::canonical(fs::temp_directory_path());
    OwnFiles own_;
    Journal journal_;
};

} // namespace

Guard::Guard(bool isNeeded) : isOn_(isNeeded && !isAllowedUnconfined()) {}

CommandResult Guard::runOriginal(const Start& start) {
    OwnFiles own;
    const auto learn = [&](const HeldCall& call) {
        try {
            const std::vector<Effect> effects = effectsOf(call);
            for (const Effect& effect : effects) {
                if (!own.hold(effect)) {
                    originals_.insert(inGeneral(effect));
                }
            }
            own.add(effects);
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): mutants may do less.
        }
        return true;
    };
    return isOn_ ? runSupervised(start, learn) : start();
}

Guard::Outcome Guard::runMutant(const Start& start) const {
    if (!isOn_) {
        return {start()};
    }
    MutantRun run(originals_);
    CommandResult result =
        runSupervised(start, [&](const HeldCall& call) { return run.permits(call); });
    return {std::move(result), run.refused};
}

} // namespace jackdaw::mutate
