/* Runs tests on an ARM instruction set. Written by Jackdaw.
 *
 * By default the program is for qemu-arm, where each test has a process of its own and registers
 * are RAM. With JACKDAW_BOARD it is for a Cortex-M: link your start-up code, which must run
 * constructors, and a `void jackdaw_put(char)`. The core is then reset after each test.
 */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "jackdaw_internal.h"

#ifndef JACKDAW_HEAP_SIZE
#define JACKDAW_HEAP_SIZE (8L << 20) /* Linked only when the unit allocates. */
#endif

void jackdaw_print_real(double number) {
    int exponent = 0;
    jackdaw_print(__builtin_signbit(number) ? "-" : "");
    number = __builtin_fabs(number);
    if (number - number != 0) {
        jackdaw_print(number == number ? "inf" : "nan");
        return;
    }
    for (; number != 0 && (number < 1e16 || number >= 1e17); number *= number < 1e16 ? 10 : 0.1)
        exponent += number < 1e16 ? -1 : 1;
    jackdaw_print_number((unsigned long long)number, 10);
    jackdaw_print(exponent < 0 ? "e-" : "e");
    jackdaw_print_number((unsigned)__builtin_abs(exponent), 10);
}

void jackdaw_set_errno(int error) {
    errno = error;
}

int jackdaw_is_set(jackdaw_address address, jackdaw_size size) {
    (void)address, (void)size;
    return 1;
}

char* jackdaw_format(const char* format, __builtin_va_list arguments) {
    static char text[1024];
    /* A format with conversions of the project's own stands for itself. */
    return vsnprintf(text, sizeof text, format, arguments) < 0 ? (char*)format : text;
}

/* ---- The unit's heap: an array, of which nothing is used twice within a test. */

static int block_count;
static unsigned allocations_to_failure;

/* The C library takes memory here too, when the unit prints a float. */
__attribute__((weak)) void* _sbrk(int size) {
    static char heap[JACKDAW_HEAP_SIZE] __attribute__((aligned(8)));
    static long used;
    if (size < 0 || size > JACKDAW_HEAP_SIZE - used)
        return (void*)-1;
    used += (size + 7) / 8 * 8;
    return heap + used - (size + 7) / 8 * 8;
}

void* jackdaw_new(const void* contents, jackdaw_size size) {
    jackdaw_size* header = _sbrk(size < JACKDAW_HEAP_SIZE ? (int)size + 8 : -1);
    if (header == (void*)-1)
        return NULL;
    ++block_count;
    *header = size;
    jackdaw_copy(header + 2, contents, size);
    return header + 2;
}

void jackdaw_fail_allocation(unsigned nth) {
    allocations_to_failure = nth;
}

int jackdaw_heap_blocks(void) {
    return block_count;
}

void* jackdaw_malloc(size_t size) {
    void* block =
        allocations_to_failure && --allocations_to_failure == 0 ? NULL : jackdaw_new(NULL, size);
    errno = block ? errno : ENOMEM;
    return block;
}

void* jackdaw_calloc(size_t count, size_t size) {
    return jackdaw_malloc(__builtin_mul_overflow(count, size, &size) ? (size_t)-1 : size);
}

void jackdaw_free(void* block) {
    block_count -= block != NULL;
}

void* jackdaw_realloc(void* block, size_t size) {
    void* larger = jackdaw_malloc(size);
    if (larger && block) {
        size_t before = ((jackdaw_size*)block)[-2];
        memcpy(larger, block, before < size ? before : size);
        jackdaw_free(block);
    }
    return larger;
}

char* jackdaw_strndup(const char* text, size_t size) {
    size_t length = 0;
    char* copy;
    while (length < size && text[length])
        ++length;
    copy = jackdaw_malloc(length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char* jackdaw_strdup(const char* text) {
    return jackdaw_strndup(text, (size_t)-1);
}

static void report(const char* verdict, const struct jackdaw_test* test, const char* cause) {
    jackdaw_print(verdict);
    jackdaw_print(test->name);
    jackdaw_print(cause);
    jackdaw_put('\n');
}

static void report_counts(unsigned passed, unsigned failed) {
    jackdaw_print_number(passed, 10);
    jackdaw_print(" passed, ");
    jackdaw_print_number(failed, 10);
    jackdaw_print(" failed\n");
}

#ifdef JACKDAW_BOARD

/* The start-up code must leave this alone, so that it outlives a reset. */
static volatile struct {
    unsigned long mark;
    unsigned started, passed, skipped;
} progress __attribute__((section(".noinit")));

static const struct jackdaw_test* running;
static int has_fixed_addresses;

/* Called when the last line is out. */
__attribute__((weak)) void jackdaw_done(int failed) {
    (void)failed;
}

static void reset_core(void) {
    __asm__ volatile("dsb" ::: "memory");
    *(volatile unsigned long*)0xE000ED0C = 0x05FA0004;
    for (;;) {
    }
}

static void skip(const char* cause) {
    report("SKIP ", running, cause);
    ++progress.skipped;
    reset_core();
}

void HardFault_Handler(void) {
    report("FAIL ", running, ": hard fault");
    reset_core();
}

/* Never a peripheral, nor the bytes above the stack. */
jackdaw_size jackdaw_readable(jackdaw_address address, jackdaw_size size) {
    unsigned long first = (unsigned long)address;
    unsigned long stack_top = **(unsigned long* volatile*)0xE000ED08;
    if (first >= 0x40000000)
        return 0;
    return first < stack_top && stack_top - first < size ? stack_top - first : size;
}

void jackdaw_time_spin(int is_on) {
    if (is_on)
        skip(": it needs a timer");
}

void jackdaw_divert(void* function, void* stub) {
    (void)function, (void)stub;
    skip(": it replaces a function in flash");
}

void jackdaw_map_registers(unsigned long first, unsigned long end) {
    (void)first, (void)end;
    has_fixed_addresses = 1;
}

void jackdaw_place_function(unsigned long address, void* stub) {
    (void)address, (void)stub;
    has_fixed_addresses = 1;
}

int main(void) {
    unsigned index;
    unsigned failed;
    if (progress.mark != 0x4A61636B) {
        progress.mark = 0x4A61636B;
        progress.started = progress.passed = progress.skipped = 0;
    }
    running = jackdaw_tests;
    for (index = 0; running && index < progress.started; ++index)
        running = running->next;
    if (running) {
        ++progress.started;
        if (has_fixed_addresses)
            skip(": its unit uses fixed addresses");
        if (jackdaw_run(running) == 0)
            ++progress.passed;
        else
            report("FAIL ", running, "");
        reset_core();
    }
    progress.mark = 0;
    failed = progress.started - progress.passed - progress.skipped;
    report_counts(progress.passed, failed);
    jackdaw_done(failed != 0);
    for (;;) {
    }
}

#else

/* Linux's numbers on ARM. */
enum { EXIT = 1, FORK = 2, WRITE = 4, SETITIMER = 104, WAIT4 = 114, MPROTECT = 125, SIGMASK = 175 };
enum { UNBLOCK = 1 };
enum { SIGACTION = 174, MMAP2 = 192, VIRTUAL_ALARM = 26, PROFILE_ALARM = 27, NO_DEFER = 1 << 30 };
enum { PAGE = 4096, ALL_ACCESS = 7, FIXED_RAM = 0x4032, CHECKS_FAILED = 9, TIME_LIMIT = 10 };

/* In instructions that every Cortex has. QEMU's own stack may lie where registers do. */
long jackdaw_linux(long first, long second, long third, long fourth, long call);
char jackdaw_stack[1 << 20] __attribute__((used, aligned(8)));
__asm__(".text\n.thumb\n.syntax unified\n"
        ".global _start\n.thumb_func\n_start:\n"
        "ldr r0, =jackdaw_stack + (1 << 20)\nmov sp, r0\nbl jackdaw_start\n.ltorg\n"
        ".thumb_func\njackdaw_linux:\n"
        "push {r4, r5, r7, lr}\nldr r7, [sp, #16]\nmovs r5, #0\nmvns r4, r5\nsvc 0\n"
        "pop {r4, r5, r7, pc}\n");

void jackdaw_put(char character) {
    jackdaw_linux(1, (long)&character, 1, 0, WRITE);
}

jackdaw_size jackdaw_readable(jackdaw_address address, jackdaw_size size) {
    unsigned long first = (unsigned long)address;
    jackdaw_size readable = 0;
    /* Unblocking signals reads a set of them, and none is blocked. A null set would not be read. */
    while (readable < size && first + readable >= first &&
           jackdaw_linux(UNBLOCK, (long)((first + readable) / PAGE * PAGE + 8), 0, 8, SIGMASK) == 0)
        readable += PAGE - (first + readable) % PAGE;
    return readable < size ? readable : size;
}

static void stop_spinning(void) {
    jackdaw_leave(JACKDAW_SPINS);
}

void jackdaw_time_spin(int is_on) {
    long action[5] = {(long)stop_spinning, NO_DEFER, 0, 0, 0};
    long timer[4] = {0, 0, 0, is_on ? 100000 : 0};
    jackdaw_linux(VIRTUAL_ALARM, (long)action, 0, 8, SIGACTION);
    jackdaw_linux(1, (long)timer, 0, 0, SETITIMER);
}

/* Writes `ldr.w pc, stub` over the room that -fpatchable-function-entry leaves. */
void jackdaw_divert(void* function, void* stub) {
    unsigned long first = (unsigned long)function & ~1UL;
    unsigned short load[2] = {0xF8DF, (unsigned short)(0xF000 + 2 * (first % 4))};
    jackdaw_linux((long)(first - first % PAGE), (long)(first % PAGE + 10), ALL_ACCESS, 0, MPROTECT);
    jackdaw_copy((void*)first, load, sizeof load);
    jackdaw_copy((void*)(first + 4 + first % 4), &stub, sizeof stub);
}

static int lacks_registers;

void jackdaw_map_registers(unsigned long first, unsigned long end) {
    lacks_registers |= jackdaw_linux((long)first, (long)(end - first), ALL_ACCESS, FIXED_RAM,
                                     MMAP2) != (long)first;
    jackdaw_add_range(first, end);
}

void jackdaw_place_function(unsigned long address, void* stub) {
    unsigned long page;
    for (page = address - address % PAGE; page < address + 16; page += PAGE)
        if (!jackdaw_readable((void*)page, 1))
            jackdaw_linux((long)page, PAGE, ALL_ACCESS, FIXED_RAM, MMAP2);
    jackdaw_divert((void*)address, stub);
}

/* Zero seconds lift the limit. Without a handler, its end kills the process. */
static void limit_time(long seconds, void (*handler)(void)) {
    long action[5] = {(long)handler, 0, 0, 0, 0};
    long limit[4] = {0, 0, seconds, 0};
    jackdaw_linux(PROFILE_ALARM, (long)action, 0, 8, SIGACTION);
    jackdaw_linux(2, (long)limit, 0, 0, SETITIMER);
}

static void end_hanging_constructor(void) {
    jackdaw_print("FAIL: outside any test, a constructor hangs\n");
    jackdaw_linux(1, 0, 0, 0, EXIT);
}

static int passes(const struct jackdaw_test* test) {
    int status = -1;
    long child = jackdaw_linux(0, 0, 0, 0, FORK);
    if (child == 0) {
        limit_time(TIME_LIMIT, 0);
        jackdaw_linux(jackdaw_run(test) ? CHECKS_FAILED : 0, 0, 0, 0, EXIT);
    }
    jackdaw_linux(child, (long)&status, 0, 0, WAIT4);
    if (status != 0)
        report("FAIL ", test,
               status == CHECKS_FAILED << 8 ? ""
               : status == PROFILE_ALARM    ? ": hangs"
                                            : ": crashes");
    return status == 0;
}

__attribute__((used)) void jackdaw_start(void) {
    extern void (*const __init_array_start[])(void), (*const __init_array_end[])(void);
    void (*const* constructor)(void);
    const struct jackdaw_test* test;
    unsigned counts[2] = {0, 0};
    limit_time(TIME_LIMIT, end_hanging_constructor);
    for (constructor = __init_array_start; constructor < __init_array_end; ++constructor)
        (*constructor)();
    limit_time(0, end_hanging_constructor);
    for (test = jackdaw_tests; test; test = test->next) {
        if (lacks_registers)
            report("SKIP ", test, ": QEMU cannot map its unit's registers");
        else
            ++counts[passes(test)];
    }
    report_counts(counts[1], counts[0]);
    jackdaw_linux(counts[0] != 0, 0, 0, 0, EXIT);
}

#endif
