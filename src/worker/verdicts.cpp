// The parts of Machine that judge mutants and choose a test's assertions.

#include <algorithm>
#include <cmath>
#include <utility>

#include "worker/digest.hpp"
#include "worker/oracle.hpp"
#include "worker/tracer.hpp"

namespace jackdaw::worker {
namespace {

/// Runs the original, or a mutant, under `observer`.
Ending runObserved(const Input& input, std::uint32_t mutant, Observer& observer) {
    machine->observer = &observer;
    const Ending ending =
        (mutant == none ? machine->run(input) : machine->runMutant(input, mutant)).ending;
    machine->observer = nullptr;
    return ending;
}

std::vector<Fact> factsOf(const Input& input, std::uint32_t mutant) {
    Oracle oracle(*machine);
    std::vector<Fact> facts =
        passes(runObserved(input, mutant, oracle)) ? oracle.facts() : std::vector<Fact>{};
    unwatchInputs(*machine);
    return facts;
}

/// Whether a plain build is sure to fail too. After other undefined behaviour it may well pass.
bool isFatal(const Fault& fault) {
    return fault.kind == FaultKind::DivisionByZero || fault.kind == FaultKind::StackOverflow ||
           fault.kind == FaultKind::BrokenEnsure ||
           (fault.kind == FaultKind::NullPointer && fault.site != none);
}

bool valuesDiffer(const Value& expected, const Value& actual, bool isInexact) {
    using Form = Value::Form;
    if (expected.form == Form::Any || actual.form == Form::Any) {
        return false;
    }
    if (expected.form == Form::NotNull) {
        return actual.form == Form::Null;
    }
    if (expected.form == Form::Number && actual.form == Form::Number &&
        machine->program.types[expected.leaf.type].kind == TypeKind::Float) {
        const double a = floatValue(expected.leaf, expected.bits);
        const double b = floatValue(actual.leaf, actual.bits);
        if (std::isnan(a) && std::isnan(b)) {
            return false;
        }
        if (isInexact && std::isfinite(a)) {
            return !(std::abs(a - b) <= 2 * toleranceFor(expected.leaf) * std::abs(a));
        }
    }
    return expected != actual;
}

/// Whether `fact` is false of the mutant that has just run and gave `others`.
bool fails(const Fact& fact, const std::vector<Fact>& others, bool isInexact) {
    const Check& check = fact.check;
    if (fact.bytesAt != 0) {
        const Value& value = check.values[0];
        const std::size_t size = value.bytes.size() + (value.form == Value::Form::Text ? 1 : 0);
        return validExtent(fact.bytesAt, size) == size &&
               std::memcmp(at(fact.bytesAt), value.bytes.c_str(), size) != 0;
    }
    const bool isCount =
        check.kind == Check::Kind::Allocated || check.kind == Check::Kind::EventsLeft;
    const auto other = std::ranges::find_if(others, [&](const Fact& any) {
        return any.check.kind == check.kind && (isCount || any.check.index == check.index) &&
               any.check.access == check.access;
    });
    if (other == others.end()) {
        return check.isEvent();
    }
    for (std::size_t i = 0; i < check.values.size(); ++i) {
        Value actual = other->check.values[i];
        if (actual.form == Value::Form::Bytes) {
            actual.bytes.resize(check.values[i].bytes.size());
        }
        if (valuesDiffer(check.values[i], actual, isInexact)) {
            return true;
        }
    }
    return other->check.index != check.index;
}

/// The facts that read well as a test on their own.
void markOptional(std::vector<Fact>& facts) {
    constexpr std::size_t mostChanges = 24;
    constexpr std::size_t fewChecks = 4;
    const std::size_t mostCalls = machine->outside.isWatching() ? facts.size() : 10;
    constexpr std::size_t mostOfAnArgument = 6;
    std::size_t stated = 0;
    std::size_t events = 0;
    std::size_t ofArgument = 0;
    for (Fact& fact : facts) {
        Check& check = fact.check;
        check.isOptional = fact.weight != Fact::Weight::Changed;
        if (check.isEvent()) {
            check.isOptional = ++events > mostCalls;
            ofArgument = 0;
        } else if (check.access.root == Access::Root::Argument) {
            // What crosses an interface is stated even where it is zero.
            check.isOptional = (check.isOptional && check.crossing == none) || events > mostCalls ||
                               ++ofArgument > mostOfAnArgument;
        } else if (check.kind == Check::Kind::Equal && !check.isOptional) {
            check.isOptional = ++stated > mostChanges;
        }
    }
    for (Fact& fact : facts) {
        if (fact.weight == Fact::Weight::Rewritten &&
            fact.check.access.root != Access::Root::Argument && stated + events < fewChecks) {
            fact.check.isOptional = false;
            ++stated;
        }
    }
    // A call that does nothing is worth a test only if the test says so.
    if (!facts.empty() &&
        std::ranges::all_of(facts, [](const Fact& any) { return any.check.isOptional; })) {
        const Program& program = machine->program;
        const std::vector<std::uint32_t>& written =
            program.functions[machine->input().target()].uses.writtenVariables;
        const auto variable = std::ranges::find_if(facts, [&](const Fact& any) {
            return any.check.access.root == Access::Root::Variable &&
                   std::ranges::count(written, any.check.access.index) != 0;
        });
        (variable != facts.end() ? *variable : facts.back()).check.isOptional = false;
    }
}

/// Events are checked in order, so one brings in all before it.
void require(std::vector<Fact>& facts, std::size_t index) {
    const bool followsEvents =
        facts[index].check.isEvent() || facts[index].check.access.root == Access::Root::Argument;
    facts[index].check.isOptional = false;
    for (std::size_t i = 0; followsEvents && i < index; ++i) {
        facts[i].check.isOptional = facts[i].check.isOptional && !facts[i].check.isEvent();
    }
}

/// The original's run, for comparing mutants with.
class Baseline {
public:
    explicit Baseline(const Input& input) : input_(input), fuelLimit_(machine->fuelLimit) {
        Digest digest;
        ending_ = runObserved(input, none, digest);
        digest_ = digest.finish();
        isInexact_ = *at(JACKDAW_INEXACT) != 0;
        machine->fuelLimit = 8 * machine->lastRun().fuel + 1000;
    }
    ~Baseline() { machine->fuelLimit = fuelLimit_; }
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;

    /// With Proof::Asserted, also makes sure that one of the facts which fail is not optional.
    bool kills(std::uint32_t mutant, search::Proof proof) {
        if (!passes(ending_)) {
            return false;
        }
        Digest digest;
        const Ending ending = runObserved(input_, mutant, digest);
        if (ending == Ending::Faulted) {
            const Fault fault = machine->lastRun().fault;
            return fault.kind == FaultKind::Hang
                       ? proof == search::Proof::Differs || stillHangs(mutant)
                       : isFatal(fault);
        }
        if (!passes(ending) || ending != ending_) {
            return passes(ending);
        }
        return digest.finish() != digest_ &&
               (proof == search::Proof::Differs || isAsserted(mutant));
    }

    std::vector<Fact>& facts() {
        if (facts_.empty()) {
            facts_ = factsOf(input_, none);
            markOptional(facts_);
        }
        return facts_;
    }

private:
    bool stillHangs(std::uint32_t mutant) {
        const std::uint32_t limit = machine->fuelLimit;
        machine->fuelLimit = std::max(4 * limit, 1U << 17U);
        const bool hangs = machine->runMutant(input_, mutant).fault.kind == FaultKind::Hang;
        machine->fuelLimit = limit;
        return hangs;
    }

    bool isAsserted(std::uint32_t mutant) {
        facts();
        const std::vector<Fact> others = factsOf(input_, mutant);
        for (const bool optional : {false, true}) {
            for (std::size_t i = 0; i < facts_.size(); ++i) {
                if (facts_[i].check.isOptional == optional &&
                    fails(facts_[i], others, isInexact_)) {
                    require(facts_, i);
                    return true;
                }
            }
        }
        return false;
    }

    const Input& input_;
    std::uint32_t fuelLimit_;
    Ending ending_;
    std::uint64_t digest_;
    bool isInexact_;
    std::vector<Fact> facts_;
};

} // namespace

std::vector<std::uint32_t>
Machine::kills(const Input& input, std::span<const std::uint32_t> mutants, search::Proof proof) {
    std::vector<std::uint32_t> killed(mutants.begin(), mutants.end());
    Baseline baseline(input);
    std::erase_if(killed,
                  [&](std::uint32_t mutant) { return isLate || !baseline.kills(mutant, proof); });
    return killed;
}

TestCase Machine::observe(const Input& input, std::span<const std::uint32_t> mutants) {
    Oracle oracle(*this);
    std::memset(at(JACKDAW_MARKS), 0, program.markCount());
    TestCase test{.input = input, .ending = runObserved(input, none, oracle)};
    if (passes(test.ending)) {
        test.steps = outside.steps();
        test.variadicArguments = variadicArguments;
        test.isInexact = *at(JACKDAW_INEXACT) != 0;
        test.usesRegisters = outside.usedRegisters();
        test.registerBlocks = outside.registerBlocks();
        test.hasEarlierEvents = outside.hadEventsBeforeTarget();
        test.unchanged = oracle.unchangedObjects();
        test.features = edges();
        for (std::uint32_t mark = 0; mark < program.markCount(); ++mark) {
            if (at(JACKDAW_MARKS)[mark] != 0) {
                test.marks.push_back(mark);
            }
        }
    }
    unwatchInputs(*this);
    Baseline baseline(input);
    for (const std::uint32_t mutant : mutants) {
        if (baseline.kills(mutant, search::Proof::Asserted)) {
            test.features.push_back(program.edgeCount() + mutant);
        }
    }
    for (Fact& fact : baseline.facts()) {
        if (!fact.check.isOptional) {
            test.checks.push_back(std::move(fact.check));
        }
    }
    std::ranges::sort(test.features);
    return test;
}

} // namespace jackdaw::worker
