/* Checks, stubs and scripts, written by Jackdaw. This file needs no C library. */
#include "jackdaw_internal.h"

#ifndef JACKDAW_MEMORY_SIZE
#define JACKDAW_MEMORY_SIZE (4L << 20) /* For what one test records. */
#endif

/* Some copies run past an object on purpose, and some take bytes that are unset. */
#ifdef __clang__
#define UNCHECKED __attribute__((no_sanitize("address", "memory", "undefined")))
#else
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#endif

enum { SNAPSHOT_SIZE = 256, SNAPSHOT_EVENTS = 64, MOST_EVENTS = 1024, MOST_WITHIN_A_CALL = 4 };

typedef const volatile unsigned char* bytes;

/* A script, a stub's number of calls, a block of registers or a remembered object. */
struct note {
    struct note* next;
    int kind;
    const char* name;
    bytes address;
    jackdaw_size size;
    unsigned char* values;
    jackdaw_size count;
    jackdaw_size used;
    const char* file;
    int line;
};
enum { CALLS = -1, REGISTERS = -2, REMEMBERED = -3 };

/* A call or a return or, without a function, a write to a register. */
struct event {
    struct event* next;
    const char* function;
    int is_return; /* Its result comes before its arguments. */
    jackdaw_size count;
    struct jackdaw_value* values;
    unsigned char** snapshots;
    bytes address;
    unsigned char written[16]; /* From the word that holds the address. */
};

struct jackdaw_test* jackdaw_tests;
void* jackdaw_escape[8];

static struct note* notes;
static struct state {
    const struct jackdaw_test* test;
    int failures;
    jackdaw_size memory_used;
    struct event *unchecked, *last, *checked, *unfinished;
    int recorded, pending;
    int is_watching, left_within_call;
    const void* result;
    int expected_leave, actual_leave;
    unsigned steps_left;
} now;
static unsigned char memory[JACKDAW_MEMORY_SIZE] __attribute__((aligned(16)));
static const unsigned char zeros[4096] __attribute__((aligned(16)));

void jackdaw_print(const char* text) {
    while (*text)
        jackdaw_put(*text++);
}

void jackdaw_print_number(unsigned long long number, unsigned base) {
    if (number >= base)
        jackdaw_print_number(number / base, base);
    jackdaw_put("0123456789ABCDEF"[number % base]);
}

static void print_text(const char* text, jackdaw_size limit) {
    jackdaw_put('"');
    for (; limit > 0 && *text; ++text, --limit) {
        if (*text >= ' ' && *text <= '~') {
            jackdaw_put(*text);
        } else {
            jackdaw_print("\\x");
            jackdaw_print_number((unsigned char)*text, 16);
        }
    }
    jackdaw_put('"');
}

static void print_value(struct jackdaw_value value, int as_hex) {
    if (value.kind == JACKDAW_NOT_NULL) {
        jackdaw_print("a pointer");
    } else if (value.kind == JACKDAW_REAL) {
        jackdaw_print_real(value.real);
    } else if (value.kind == JACKDAW_POINTER && value.bits == 0) {
        jackdaw_print("NULL");
    } else if (as_hex || value.kind == JACKDAW_POINTER) {
        jackdaw_print("0x");
        jackdaw_print_number(value.bits, 16);
    } else if (value.kind == JACKDAW_SIGNED && (long long)value.bits < 0) {
        jackdaw_put('-');
        jackdaw_print_number(-value.bits, 10);
    } else {
        jackdaw_print_number(value.bits, 10);
    }
}

static void fail(const char* file, int line, const char* subject) {
    ++now.failures;
    jackdaw_print(file);
    jackdaw_put(':');
    jackdaw_print_number((unsigned)line, 10);
    jackdaw_print(": ");
    jackdaw_print(now.test->name);
    jackdaw_print(": ");
    jackdaw_print(subject);
}

UNCHECKED void jackdaw_copy(volatile void* to, jackdaw_address from, jackdaw_size size) {
    jackdaw_size i;
    for (i = 0; i < size; ++i)
        ((volatile unsigned char*)to)[i] = from ? ((bytes)from)[i] : 0;
}

static void* take(jackdaw_size size) {
    unsigned char* block = memory + now.memory_used;
    now.memory_used += (size + 15) / 16 * 16;
    if (now.memory_used > sizeof memory) {
        fail(now.test->file, now.test->line, "the test needs a larger JACKDAW_MEMORY_SIZE\n");
        __builtin_trap();
    }
    jackdaw_copy(block, 0, size);
    return block;
}

static int same_text(const char* left, const char* right, jackdaw_size limit) {
    for (; limit > 0 && *left == *right; ++left, ++right, --limit)
        if (*left == 0)
            return 1;
    return 0;
}

/* ---- Values */

struct jackdaw_value jackdaw_of_kind(int kind) {
    struct jackdaw_value value = {0, 0, 0, 0, 0};
    value.kind = kind;
    return value;
}

static struct jackdaw_value number(int kind, unsigned long long bits) {
    struct jackdaw_value value = jackdaw_of_kind(kind);
    value.bits = bits;
    value.real = kind == JACKDAW_SIGNED ? (double)(long long)bits : (double)bits;
    return value;
}

struct jackdaw_value jackdaw_signed(long long bits) {
    return number(JACKDAW_SIGNED, (unsigned long long)bits);
}

struct jackdaw_value jackdaw_unsigned(unsigned long long bits) {
    return number(JACKDAW_UNSIGNED, bits);
}

struct jackdaw_value jackdaw_hex(unsigned long long bits) {
    return number(JACKDAW_HEX, bits);
}

struct jackdaw_value jackdaw_pointer(jackdaw_address address) {
    return number(JACKDAW_POINTER, (__UINTPTR_TYPE__)address);
}

struct jackdaw_value jackdaw_near(double real, double share) {
    struct jackdaw_value value = jackdaw_of_kind(JACKDAW_REAL);
    value.real = real;
    value.share = share;
    return value;
}

struct jackdaw_value jackdaw_real(double real) {
    return jackdaw_near(real, 0);
}

struct jackdaw_value jackdaw_same(struct jackdaw_value value) {
    return value;
}

struct jackdaw_value jackdaw_as_spelt(struct jackdaw_value value, const char* spelling) {
    value.kind = spelling[0] == '"' ? JACKDAW_TEXT : value.kind;
    return value;
}

static int matches(struct jackdaw_value expected, struct jackdaw_value actual) {
    double slack = __builtin_fabs(expected.real) * expected.share;
    if (expected.kind == JACKDAW_NOT_NULL)
        return actual.bits != 0;
    if (expected.kind != JACKDAW_REAL && actual.kind != JACKDAW_REAL)
        return expected.bits == actual.bits;
    if (expected.real != expected.real)
        return actual.real != actual.real;
    if (expected.real == actual.real)
        return expected.share != 0 || actual.real != 0 || 1 / expected.real == 1 / actual.real;
    return slack - slack == 0 && __builtin_fabs(expected.real - actual.real) <= slack;
}

/* Completes the message of a failure. */
static void explain(struct jackdaw_value expected, struct jackdaw_value actual) {
    jackdaw_print(" is ");
    if (jackdaw_is_set(&actual, sizeof actual))
        print_value(actual, expected.kind == JACKDAW_HEX);
    else
        jackdaw_print("unset");
    jackdaw_print(", expected ");
    print_value(expected, expected.kind == JACKDAW_HEX);
    jackdaw_put('\n');
}

static void explain_text(const char* expected, const char* actual, jackdaw_size limit) {
    jackdaw_print(" is ");
    actual ? print_text(actual, limit) : jackdaw_print("NULL");
    jackdaw_print(", expected ");
    print_text(expected, limit);
    jackdaw_put('\n');
}

static int holds(struct jackdaw_value expected, struct jackdaw_value actual) {
    return expected.kind == JACKDAW_ANY ||
           (jackdaw_is_set(&actual, sizeof actual) && matches(expected, actual));
}

/* ---- Checks of state */

void jackdaw_check(const char* file, int line, const char* name, struct jackdaw_value expected,
                   struct jackdaw_value actual) {
    if (!holds(expected, actual)) {
        fail(file, line, name);
        explain(expected, actual);
    }
}

void jackdaw_check_true(const char* file, int line, const char* name, int is_true) {
    if (!is_true) {
        fail(file, line, name);
        jackdaw_print(" is false\n");
    }
}

void jackdaw_check_text(const char* file, int line, const char* name, const char* expected,
                        jackdaw_address actual) {
    if (!actual || !same_text(expected, (const char*)actual, (jackdaw_size)-1)) {
        fail(file, line, name);
        explain_text(expected, (const char*)actual, 4 * SNAPSHOT_SIZE);
    }
}

void jackdaw_check_bytes(const char* file, int line, const char* name, jackdaw_address actual,
                         const unsigned char* expected, jackdaw_size size, jackdaw_size times) {
    jackdaw_size i;
    for (i = 0; i < size * times; ++i) {
        struct jackdaw_value byte = jackdaw_hex(((bytes)actual)[i]);
        if (!holds(jackdaw_hex(expected[i % size]), byte)) {
            fail(file, line, "byte ");
            jackdaw_print_number(i, 10);
            jackdaw_print(" of ");
            jackdaw_print(name);
            explain(jackdaw_hex(expected[i % size]), byte);
            return;
        }
    }
}

static struct note* add_note(int kind, const char* name, jackdaw_address address,
                             jackdaw_size size) {
    struct note* note = take(sizeof *note);
    note->next = notes;
    note->kind = kind;
    note->name = name;
    note->address = address;
    note->size = size;
    return notes = note;
}

int jackdaw_remember(const char* file, int line, const char* name, jackdaw_address address,
                     jackdaw_size size) {
    struct note* note = add_note(REMEMBERED, name, address, size);
    note->values = take(size);
    note->file = file;
    note->line = line;
    jackdaw_copy(note->values, address, size);
    return 0;
}

void jackdaw_check_unchanged(const int* line) {
    struct note* note;
    for (note = notes; note; note = note->next) {
        if (note->kind == REMEMBERED && note->line == *line) {
            unsigned char* later = take(note->size);
            jackdaw_copy(later, note->address, note->size);
            jackdaw_check_bytes(note->file, note->line, note->name, later, note->values, note->size,
                                1);
        }
    }
}

/* ---- Scripts and events */

void jackdaw_script(int kind, const char* function, jackdaw_address address, jackdaw_size size,
                    jackdaw_address values, jackdaw_size total) {
    struct note* script = add_note(kind, function, address, size);
    script->values = take(total);
    script->count = total / size;
    jackdaw_copy(script->values, values, total);
}

void jackdaw_add_registers(jackdaw_address address, jackdaw_size size) {
    add_note(REGISTERS, 0, address, size);
}

static struct note* note_named(int kind, const char* name) {
    struct note* note = notes;
    while (note && (note->kind != kind || !same_text(note->name, name, (jackdaw_size)-1)))
        note = note->next;
    return note;
}

static struct note* note_at(struct note* note, int kind, bytes address, jackdaw_size size) {
    while (note && (note->kind != kind || address + size <= note->address ||
                    note->address + note->size <= address))
        note = note->next;
    return note;
}

static const void* next_value(struct note* script) {
    if (!script)
        return zeros;
    script->used += script->used < script->count;
    return script->values + (script->used - 1) * script->size;
}

/* A hook runs before its write, so the value is fetched at the next step. */
static void finish_write(void) {
    if (now.unfinished) {
        bytes word = now.unfinished->address - (__UINTPTR_TYPE__)now.unfinished->address % 4;
        jackdaw_copy(now.unfinished->written, word,
                     jackdaw_readable(word, sizeof now.unfinished->written));
        now.unfinished = 0;
    }
}

static void step(void) {
    finish_write();
    if (now.expected_leave == JACKDAW_LOOPS && now.steps_left-- == 0)
        jackdaw_leave(JACKDAW_LOOPS);
}

/* Null when there are too many to keep. */
static struct event* add_event(void) {
    struct event* event = now.recorded++ < MOST_EVENTS ? take(sizeof *event) : 0;
    now.pending += now.pending < __INT_MAX__;
    now.recorded -= !event;
    if (event) {
        *(now.unchecked ? &now.last->next : &now.unchecked) = event;
        now.last = event;
    }
    return event;
}

/* For a stub call or a write. While a function is watched, most of them are passed over. */
static struct event* add_minor_event(void) {
    if (now.left_within_call > 0)
        --now.left_within_call;
    else if (now.is_watching)
        return 0;
    return add_event();
}

static void* target_of(struct jackdaw_value value) {
    return value.kind == JACKDAW_POINTER && jackdaw_is_set(&value, sizeof value)
               ? (void*)(__UINTPTR_TYPE__)value.bits
               : 0;
}

static void keep_call(struct event* event, const char* function, const struct jackdaw_value* values,
                      jackdaw_size count) {
    jackdaw_size i;
    if (!event)
        return;
    event->function = function;
    event->count = count;
    event->values = take(count * sizeof *values);
    event->snapshots = take(count * sizeof *event->snapshots);
    for (i = 0; i < count; ++i) {
        void* target = target_of(values[i]);
        event->values[i] = values[i];
        if (target && (now.recorded <= SNAPSHOT_EVENTS || now.is_watching)) {
            event->snapshots[i] = take(SNAPSHOT_SIZE + 1);
            jackdaw_copy(event->snapshots[i], target, jackdaw_readable(target, SNAPSHOT_SIZE));
        }
    }
}

void jackdaw_start_watching(void) {
    now.is_watching = 1;
}

void jackdaw_record_entry(const char* file, int line, const char* function,
                          const struct jackdaw_value* values, jackdaw_size count) {
    (void)file, (void)line;
    step();
    keep_call(add_event(), function, values, count);
    now.left_within_call = MOST_WITHIN_A_CALL;
}

void jackdaw_record_return(const char* file, int line, const char* function,
                           const struct jackdaw_value* values, jackdaw_size count) {
    struct event* event = (step(), add_event());
    (void)file, (void)line;
    keep_call(event, function, values, count);
    if (event)
        event->is_return = 1;
    now.left_within_call = 0;
}

void jackdaw_record_call(const char* file, int line, const char* function,
                         const struct jackdaw_value* values, jackdaw_size count) {
    struct note* calls = note_named(CALLS, function);
    struct event* event = (step(), add_minor_event());
    int error = *(const int*)next_value(note_named(JACKDAW_ERRORS, function));
    jackdaw_size i;
    (void)file, (void)line;
    calls = calls ? calls : add_note(CALLS, function, 0, 0);
    calls->used += calls->used < MOST_EVENTS;
    keep_call(event, function, values, count);
    for (i = 0; i < count; ++i) {
        struct note* writes =
            note_named(JACKDAW_WRITES + (int)(32 * calls->used + i + 1), function);
        if (writes)
            jackdaw_copy(target_of(values[i]), writes->values, writes->size);
    }
    if (error)
        jackdaw_set_errno(error);
    now.result = next_value(note_named(JACKDAW_RESULTS, function));
}

const void* jackdaw_result(void) {
    return now.result;
}

/* Ranges of fixed addresses outlive a test. */
static struct note ranges[64];
static struct note* fixed_ranges;

void jackdaw_add_range(unsigned long first, unsigned long end) {
    struct note* range = fixed_ranges ? fixed_ranges + 1 : ranges;
    if (range < ranges + sizeof ranges / sizeof *ranges) {
        range->next = fixed_ranges;
        range->kind = REGISTERS;
        range->address = (bytes)first;
        range->size = end - first;
        fixed_ranges = range;
    }
}

void jackdaw_access(jackdaw_address address, jackdaw_size size, int is_write, int is_volatile) {
    int is_fixed = now.test && size && note_at(fixed_ranges, REGISTERS, address, size);
    struct note* script =
        size && (is_fixed || is_volatile) ? note_at(notes, JACKDAW_READS, address, size) : 0;
    finish_write();
    if (is_fixed || script)
        step();
    if (script && !is_write)
        jackdaw_copy((volatile void*)script->address, next_value(script), script->size);
    if (is_write && size <= 8 &&
        (is_fixed || (is_volatile && note_at(notes, REGISTERS, address, size)))) {
        now.unfinished = add_minor_event();
        if (now.unfinished)
            now.unfinished->address = address;
    }
}

void jackdaw_forget_events(void) {
    finish_write();
    now.unchecked = now.checked = 0;
    now.recorded = now.pending = 0;
}

int jackdaw_events_left(void) {
    return now.pending;
}

static struct event* next_event(void) {
    finish_write();
    now.checked = now.unchecked;
    if (now.checked) {
        now.unchecked = now.checked->next;
        --now.pending;
    }
    return now.checked;
}

void jackdaw_skip_events(int count) {
    while (count-- > 0)
        next_event();
}

static void explain_event(const struct event* event) {
    if (!event) {
        jackdaw_print(", but nothing more happened\n");
    } else if (event->function) {
        jackdaw_print(", but ");
        jackdaw_print(event->function);
        jackdaw_print(event->is_return ? " returned\n" : " was called\n");
    } else {
        jackdaw_print(", but the register at ");
        print_value(jackdaw_pointer(event->address), 1);
        jackdaw_print(" was written\n");
    }
}

static void check_call(const char* file, int line, const char* function,
                       const struct jackdaw_value* values, jackdaw_size count, int is_return) {
    const struct event* event = next_event();
    jackdaw_size i;
    if (!event || !event->function || !same_text(event->function, function, (jackdaw_size)-1) ||
        event->is_return != is_return || count > event->count) {
        fail(file, line, is_return ? "expected the return of " : "expected a call of ");
        jackdaw_print(function);
        explain_event(event);
        return;
    }
    for (i = 0; i < count; ++i) {
        const char* text =
            values[i].kind == JACKDAW_TEXT ? (const char*)(__UINTPTR_TYPE__)values[i].bits : 0;
        const char* snapshot = (const char*)event->snapshots[i];
        if (text ? !snapshot || !same_text(text, snapshot, SNAPSHOT_SIZE)
                 : !holds(values[i], event->values[i])) {
            fail(file, line, is_return ? "the value returned by " : "argument ");
            if (!is_return) {
                jackdaw_print_number(i + 1, 10);
                jackdaw_print(" of ");
            }
            jackdaw_print(function);
            text ? explain_text(text, snapshot, SNAPSHOT_SIZE)
                 : explain(values[i], event->values[i]);
        }
    }
}

void jackdaw_check_called(const char* file, int line, const char* function,
                          const struct jackdaw_value* values, jackdaw_size count) {
    check_call(file, line, function, values, count, 0);
}

void jackdaw_check_returned(const char* file, int line, const char* function,
                            const struct jackdaw_value* values, jackdaw_size count) {
    check_call(file, line, function, values, count, 1);
}

const void* jackdaw_argument(unsigned nth) {
    const struct event* event = now.checked;
    unsigned index = event && event->is_return ? nth : nth - 1;
    return event && index < event->count && event->snapshots[index] ? event->snapshots[index]
                                                                    : zeros;
}

void jackdaw_check_wrote(const char* file, int line, const char* name, jackdaw_address address,
                         jackdaw_size size, struct jackdaw_value expected) {
    const struct event* event = next_event();
    __UINTPTR_TYPE__ first = (__UINTPTR_TYPE__)address;
    __UINTPTR_TYPE__ written = event ? (__UINTPTR_TYPE__)event->address : 0;
    struct jackdaw_value actual = jackdaw_hex(0);
    if (!event || event->function || written - first >= size || first / 4 != written / 4) {
        fail(file, line, "expected a write to ");
        jackdaw_print(name);
        explain_event(event);
        return;
    }
    jackdaw_copy(&actual.bits, event->written + first % 4, size);
    if (expected.kind == JACKDAW_REAL) {
        float single;
        jackdaw_copy(size == sizeof single ? (void*)&single : (void*)&actual.real, &actual.bits,
                     size);
        actual = jackdaw_real(size == sizeof single ? single : actual.real);
    } else if (expected.kind != JACKDAW_ANY && expected.kind != JACKDAW_NOT_NULL) {
        expected = jackdaw_hex(size < 8 ? expected.bits & ((1ULL << 8 * size) - 1) : expected.bits);
    }
    if (!holds(expected, actual)) {
        fail(file, line, "the value written to ");
        jackdaw_print(name);
        explain(expected, actual);
    }
}

/* ---- Calls that do not return */

void jackdaw_expect_leave(int how, unsigned steps) {
    now.expected_leave = how;
    now.actual_leave = JACKDAW_RETURNS;
    now.steps_left = steps;
    jackdaw_time_spin(how == JACKDAW_SPINS);
}

void jackdaw_leave(int how) {
    if (now.expected_leave == JACKDAW_RETURNS) {
        fail(now.test->file, now.test->line, "the call of ");
        jackdaw_print(now.last && now.last->function ? now.last->function : "a function");
        jackdaw_print(", which does not return, was not expected\n");
#ifdef JACKDAW_UNITY
        fail_test();
#endif
    }
    now.actual_leave = how;
    __builtin_longjmp(jackdaw_escape, 1);
}

static void* test_escape[8];

void jackdaw_check_left(const char* file, int line, int expected) {
    static const char* const endings[] = {"returned", "did not return", "kept looping",
                                          "spun in a loop"};
    jackdaw_time_spin(0);
    jackdaw_copy(jackdaw_escape, test_escape, sizeof test_escape);
    now.expected_leave = JACKDAW_RETURNS;
    if (now.actual_leave != expected) {
        fail(file, line, "the call ");
        jackdaw_print(endings[now.actual_leave]);
        jackdaw_print(", which was not expected\n");
    }
}

/* ---- Running */

void jackdaw_add_test(struct jackdaw_test* test) {
    static struct jackdaw_test** end = &jackdaw_tests;
    *end = test;
    end = &test->next;
}

int jackdaw_failures(void) {
    return now.failures;
}

int jackdaw_run(const struct jackdaw_test* test) {
    jackdaw_copy(&now, 0, sizeof now);
    notes = 0;
    now.test = test;
    if (__builtin_setjmp(jackdaw_escape) == 0) {
        jackdaw_copy(test_escape, jackdaw_escape, sizeof test_escape);
        jackdaw_set_errno(0);
        test->body();
    }
    return now.failures;
}
