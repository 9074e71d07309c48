#include "usage/read/script.hpp"

#include <sys/time.h>

#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <unordered_map>

#include <duktape.h>
#include <fmt/format.h>

#include "usage/read/label.hpp"

namespace jackdaw::usage {
namespace {

// Returns [status, truth, message, name, value, name, value, ...].
constexpr const char* scriptRunner = R"js((function (root, encode, decode) {
    delete root.Duktape; delete root.Date; delete root.performance;
    Math.random = function () { throw new ReferenceError('Math.random() is not available'); };
    return function (code, variables) {
        var name, out = [0, false, ''], given = decode('jx', variables);
        for (name in root) if (typeof root[name] !== 'function') delete root[name];
        root.global = {};
        for (name in given) {
            if (name.indexOf('global.') === 0) root.global[name.slice(7)] = given[name];
            else root[name] = given[name];
        }
        try {
            out[1] = !!(0, eval)(code.replace(/(^|[;{(]\s*)(let|const)\s/g, '$1var '));
        } catch (error) {
            out[0] = error instanceof ReferenceError ? 1 : error instanceof SyntaxError ? 2 : 3;
            out[2] = String(error);
        }
        for (name in root.global) out.push('global.' + name, encode('jx', root.global[name]));
        for (name in root) {
            if (name !== 'global' && typeof root[name] !== 'function') out.push(name, encode('jx', root[name]));
        }
        return out;
    };
})(this, Duktape.enc, Duktape.dec))js";

// Duktape cannot be interrupted, so the timer jumps out of it, but never out of the allocator.
sigjmp_buf scriptEscape;
volatile std::sig_atomic_t scriptMayBeLeft = 0;

void onScriptTimer(int) {
    if (scriptMayBeLeft != 0) {
        scriptMayBeLeft = 0;
        siglongjmp(scriptEscape, 1);
    }
}

/// Duktape's status, or -1 when the time ran out.
int callUnderTimer(duk_context* context, int arguments) {
    struct sigaction action{};
    struct sigaction before{};
    action.sa_handler = onScriptTimer;
    sigaction(SIGVTALRM, &action, &before);
    const itimerval limit{.it_interval = {0, 1000}, .it_value = {1, 0}};
    const itimerval off{};
    volatile int status = -1;
    if (sigsetjmp(scriptEscape, 1) == 0) {
        setitimer(ITIMER_VIRTUAL, &limit, nullptr);
        scriptMayBeLeft = 1;
        status = duk_pcall(context, arguments);
        scriptMayBeLeft = 0;
    }
    setitimer(ITIMER_VIRTUAL, &off, nullptr);
    sigaction(SIGVTALRM, &before, nullptr);
    return status;
}

} // namespace

/// Owns every block, so that a heap that was left in mid-step can still be freed.
struct ScriptEngine::Heap {
    static constexpr std::size_t mostBytes = std::size_t{256} << 20U;

    std::unordered_map<void*, std::size_t> blocks;
    std::size_t bytes = 0;
    duk_context* context = duk_create_heap(
        [](void* self, std::size_t size) { return resize(self, nullptr, size); }, resize,
        [](void* self, void* block) { resize(self, block, 0); }, this, nullptr);

    ~Heap() {
        for (const auto& [block, size] : blocks) {
            std::free(block);
        }
    }

    static void* resize(void* self, void* block, std::size_t size) {
        const std::sig_atomic_t mayBeLeft = scriptMayBeLeft;
        scriptMayBeLeft = 0;
        Heap& heap = *static_cast<Heap*>(self);
        void* result = nullptr;
        if (size == 0 || heap.bytes + size <= mostBytes) {
            if (const auto old = heap.blocks.extract(block)) {
                heap.bytes -= old.mapped();
            }
            if (size == 0) {
                std::free(block);
            } else {
                result = std::realloc(block, size);
                heap.bytes += heap.blocks[result] = size;
            }
        }
        scriptMayBeLeft = mayBeLeft;
        return result;
    }
};

ScriptEngine::ScriptEngine() = default;
ScriptEngine::~ScriptEngine() = default;

const ScriptResult& ScriptEngine::run(const std::string& code, const Variables& variables,
                                      const Place& place) {
    std::string given = "{";
    for (const auto& [name, value] : variables) {
        given += fmt::format("{}\"{}\":{}", given.size() > 1 ? "," : "", name, value);
    }
    given += "}";
    const auto [entry, added] = results_.try_emplace({code, given});
    ScriptResult& result = entry->second;
    if (!added) {
        return result;
    }
    if (!heap_) {
        heap_ = std::make_unique<Heap>();
        duk_eval_string(heap_->context, scriptRunner);
    }
    duk_context* const context = heap_->context;
    duk_dup(context, 0);
    duk_push_lstring(context, code.data(), code.size());
    duk_push_lstring(context, given.data(), given.size());
    const std::clock_t start = std::clock();
    const int status = callUnderTimer(context, 2);
    secondsUsed_ += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    constexpr double mostSeconds = 20;
    if (status != DUK_EXEC_SUCCESS || secondsUsed_ > mostSeconds) {
        throw InputError(
            place,
            fmt::format("the script \"{}\" {}", oneLine(code),
                        status > 0 ? "leaves values that cannot be stored" : "takes too long"),
            "keep guards and actions short, with plain values and no endless loop");
    }
    const auto item = [&](duk_uarridx_t index) {
        duk_get_prop_index(context, 1, index);
        std::string text = duk_safe_to_string(context, -1);
        duk_pop(context);
        return text;
    };
    result = {static_cast<ScriptResult::Status>(item(0).front() - '0'), item(1) == "true", item(2)};
    constexpr std::size_t longestValue = 4096;
    for (duk_uarridx_t i = 3; i + 1 < duk_get_length(context, 1); i += 2) {
        const std::string& value = result.variables[item(i)] = item(i + 1);
        if (value.size() > longestValue) {
            throw InputError(place,
                             fmt::format("\"{}\" grows past {} characters", item(i), longestValue),
                             "keep only what the guards need in a variable");
        }
    }
    duk_pop(context);
    return result;
}

} // namespace jackdaw::usage
