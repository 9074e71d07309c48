/* Writes each distinct pair of call site and callee to $CALL_TRACE, as two addresses. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define SLOTS (1 << 20)
#define UNTRACED __attribute__((no_instrument_function))

static struct {
    void* site;
    void* callee;
} seen[SLOTS];

UNTRACED void __cyg_profile_func_enter(void* callee, void* site) {
    uintptr_t slot = ((uintptr_t)site * 31 + (uintptr_t)callee) % SLOTS;
    while (seen[slot].site && (seen[slot].site != site || seen[slot].callee != callee)) {
        slot = (slot + 1) % SLOTS;
    }
    seen[slot].site = site;
    seen[slot].callee = callee;
}

UNTRACED __attribute__((destructor)) static void write_trace(void) {
    FILE* trace = fopen(getenv("CALL_TRACE"), "w");
    for (size_t slot = 0; slot < SLOTS; ++slot) {
        if (seen[slot].site) {
            /* A return address may belong to the line after the call. */
            fprintf(trace, "%p %p\n", (void*)((char*)seen[slot].site - 1), seen[slot].callee);
        }
    }
    fclose(trace);
}
