/* Stands in for runtime/probes.h where a user's suite is measured. It follows unit.h and the keys
   of the file's edges. */
#define JACKDAW_INLINE static
#define jackdaw_edge(condition, edge, ...) __jd_take(edge)

/* A key is cleared once it is noted, so that an edge calls in only once. */
static __attribute__((__no_sanitize__("thread"))) void __jd_take(unsigned edge) {
    const unsigned long long key = __jd_edges[edge];
    if (key != 0) {
        __jd_note(key, __jd_table);
        __jd_edges[edge] = 0;
    }
}

#ifdef __cplusplus
/* C++ would not convert a function's address. */
struct jackdaw_address {
    const volatile void* value;
    jackdaw_address(int = 0) : value(0) {}
    template <class Pointer> const volatile void* operator=(Pointer pointer) {
        return value = (const volatile void*)pointer;
    }
};
#else
typedef const volatile void* jackdaw_address;
#endif
