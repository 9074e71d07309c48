/* Runs a simulator under the tests' filter. Written by Jackdaw.
 *
 *     jackdaw_launcher PROGRAM [ARGUMENT...]
 *
 * A process that makes a call which may do harm is named and ended.
 */
#define _GNU_SOURCE
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "jackdaw_filter.c"

static void become_program(char** words) {
    if (!is_unconfined(environ)) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0)
            refuse_to_run("this system lets no process trace its child");
        raise(SIGSTOP);
        begin_filter(SECCOMP_RET_TRACE);
        enter_filter(SECCOMP_RET_TRACE);
    }
    execvp(words[0], words);
    perror(words[0]);
    _exit(127);
}

/* A simulator passes on its program's end by signalling itself. */
static void decide_on_call(pid_t thread, int has_started) {
    struct user_regs_struct registers;
    char cause[96];
    long call;
    ptrace(PTRACE_GETREGS, thread, NULL, &registers);
    call = (long)registers.orig_rax;
    if (!has_started || ((call == SYS_kill || call == SYS_tgkill) &&
                         syscall(SYS_tgkill, (pid_t)registers.rdi, thread, 0) == 0))
        return;
    describe_call(cause, sizeof cause, call);
    dprintf(STDOUT_FILENO, "the simulated code %s\n", cause);
    kill(thread, SIGKILL);
}

int main(int argc, char** argv) {
    const long options = PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEEXEC |
                         PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
    const pid_t program = argc > 1 ? fork() : -1;
    int status = 0, has_started = 0;
    pid_t thread;
    if (program == 0)
        become_program(argv + 1);
    while ((thread = waitpid(-1, &status, __WALL)) > 0) {
        const int event = status >> 16;
        const long number = event || WSTOPSIG(status) == SIGSTOP ? 0 : WSTOPSIG(status);
        if (!WIFSTOPPED(status) && thread == program)
            return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        if (!has_started)
            ptrace(PTRACE_SETOPTIONS, thread, NULL, options);
        if (event == PTRACE_EVENT_SECCOMP)
            decide_on_call(thread, has_started);
        has_started |= event == PTRACE_EVENT_EXEC;
        ptrace(PTRACE_CONT, thread, NULL, number);
    }
    return 2;
}
