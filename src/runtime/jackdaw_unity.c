/* The test support, for Unity. Written by Jackdaw.
 *
 * setUp forks, so that no test sees another's static variables. The child runs the test and ends in
 * tearDown; the parent takes over its verdict, and skips the test's body.
 */
#define JACKDAW_UNITY
static void fail_test(void);

/* clang-format off */
#include "../../jackdaw_host.c"
#include "../../jackdaw.c"
#include "../../jackdaw_registers.c"
#include "unity.h"
/* clang-format on */

static char message[1024];
static size_t message_length;
static int is_child;

void jackdaw_put(char character) {
    if (message_length + 1 < sizeof message)
        message[message_length++] = character == '\n' ? ' ' : character;
}

/* Unity has reported what its own assertions found. Those of stubs and registers follow. */
static void fail_test(void) {
    if (TEST_PROTECT())
        UnityFail(message, Unity.CurrentTestLineNumber);
    exit(CHECKS_FAILED);
}

void jackdaw_begin_test(void) {
    static struct jackdaw_test test;
    int status = 0;
    const char* refusal;
    pid_t child = (fflush(stdout), fork());
    if (child == 0) {
        is_child = 1;
        test.name = Unity.CurrentTestName;
        test.file = Unity.TestFile;
        now.test = &test;
        enter_test();
        errno = 0;
        return;
    }
    if (child < 0 || !await_test(child, &status))
        UnityFail(strerror(errno), Unity.CurrentTestLineNumber);
    refusal = take_refusal();
    if (refusal)
        UnityFail(refusal, Unity.CurrentTestLineNumber);
    if (status != 0 && status != CHECKS_FAILED << 8)
        UnityFail("it hangs or crashes", Unity.CurrentTestLineNumber);
    Unity.CurrentTestFailed = status != 0;
    TEST_ABORT();
}

void jackdaw_end_test(void) {
    if (is_child && !Unity.CurrentTestFailed)
        check_no_new_call();
    if (is_child && (now.failures || Unity.CurrentTestFailed))
        fail_test();
    if (is_child)
        exit(0);
}
