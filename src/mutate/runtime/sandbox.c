/* Keeps a fork from changing anything that other processes could see. A system call that might do
   so ends it with SIGSYS, and its mutant gets a whole run of the suite instead. This keeps verdicts
   right; it is no defence against hostile code. */
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>

enum { MOST_FILES = 64, WHERE = -1 };

/* The one system call instruction that the filter lets through. `WHERE` gives its end. */
__attribute__((noinline)) static long ownCall(long number, long a, long b, long c, long d) {
    register long fourth __asm__("r10") = d;
    __asm__ volatile("cmp $-1, %%rax; jne 1f; lea 2f(%%rip), %%rax; jmp 2f;"
                     "1: mov %[pass], %%r9; syscall; 2: xor %%r9, %%r9"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), [pass] "i"(JACKDAW_PASS)
                     : "rcx", "r9", "r11", "memory", "cc");
    return number;
}

struct OpenFiles {
    int count; /* More than MOST_FILES: too many to list. */
    int descriptors[MOST_FILES];
    long offsets[MOST_FILES]; /* Negative for a pipe, a socket or a terminal. */
};

static void listOpenFiles(struct OpenFiles* files) {
    static char entries[4096];
    const long folder = ownCall(SYS_open, (long)"/proc/self/fd", O_RDONLY, 0, 0);
    const long size = ownCall(SYS_getdents64, folder, (long)entries, sizeof entries, 0);
    ownCall(SYS_close, folder, 0, 0, 0);
    files->count = size > 0 ? 0 : MOST_FILES + 1;
    enum { LENGTH_AT = 16, NAME_AT = 19 };
    for (long at = 0; at < size; at += *(unsigned short*)(entries + at + LENGTH_AT)) {
        int descriptor = 0;
        const char* name = entries + at + NAME_AT;
        for (const char* digit = name; *digit != '\0'; ++digit) {
            descriptor = descriptor * 10 + *digit - '0';
        }
        if (*name != '.' && descriptor != folder && files->count++ < MOST_FILES) {
            files->descriptors[files->count - 1] = descriptor;
            files->offsets[files->count - 1] = ownCall(SYS_lseek, descriptor, 0, SEEK_CUR, 0);
        }
    }
}

/* Opens a file anew under its number, so that its offset is this process's own. */
static int ownOffset(int descriptor, long offset) {
    char path[] = "/proc/self/fd/..........";
    char* end = path + sizeof "/proc/self/fd/";
    for (int rest = descriptor; rest >= 10; rest /= 10) {
        ++end;
    }
    *end = '\0';
    for (int rest = descriptor; end[-1] != '/'; rest /= 10) {
        *--end = (char)('0' + rest % 10);
    }
    const long copy = offset < 0 ? -1 : ownCall(SYS_open, (long)path, O_RDONLY, 0, 0);
    if (copy >= 0) {
        ownCall(SYS_lseek, copy, offset, SEEK_SET, 0);
        ownCall(SYS_dup2, copy, descriptor, 0, 0);
        ownCall(SYS_close, copy, 0, 0, 0);
    }
    return copy >= 0;
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP(test, value, ifSo, ifNot) BPF_JUMP(BPF_JMP | BPF_##test | BPF_K, value, ifSo, ifNot)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)
#define ALWAYS(call) SKIP(JEQ, SYS_##call, 0, 1), ALLOW
#define UNLESS(call, argument, test, value)                                                        \
    SKIP(JEQ, SYS_##call, 0, 4), LOAD(args[argument]), SKIP(test, value, 0, 1), REFUSE, ALLOW
#define ONLY(call, argument, one, other)                                                           \
    SKIP(JEQ, SYS_##call, 0, 5), LOAD(args[argument]), SKIP(JEQ, one, 2, 0),                       \
        SKIP(JEQ, other, 1, 0), REFUSE, ALLOW
#define WRITING (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)

/* Standard output and standard error must be private already. Gives 0 on failure. */
static int enterSandbox(void) {
    const unsigned long own = ownCall(WHERE, 0, 0, 0, 0);
    // clang-format off
    const struct sock_filter rules[] = {
        LOAD(arch), SKIP(JEQ, AUDIT_ARCH_X86_64, 1, 0), REFUSE,
        LOAD(nr),
        ALWAYS(brk), ALWAYS(munmap), ALWAYS(mremap), ALWAYS(mprotect), ALWAYS(madvise),
        ALWAYS(close), ALWAYS(fstat), ALWAYS(stat), ALWAYS(lstat), ALWAYS(newfstatat),
        ALWAYS(statx), ALWAYS(access), ALWAYS(readlink), ALWAYS(getcwd), ALWAYS(chdir),
        ALWAYS(pread64), ALWAYS(getdents64), ALWAYS(rt_sigaction), ALWAYS(rt_sigprocmask),
        ALWAYS(rt_sigreturn), ALWAYS(sigaltstack), ALWAYS(tgkill), ALWAYS(tkill), ALWAYS(alarm),
        ALWAYS(getpid), ALWAYS(gettid), ALWAYS(getuid), ALWAYS(geteuid), ALWAYS(getrandom),
        ALWAYS(clock_gettime), ALWAYS(gettimeofday), ALWAYS(time), ALWAYS(getrusage),
        ALWAYS(nanosleep), ALWAYS(clock_nanosleep), ALWAYS(restart_syscall), ALWAYS(sched_yield),
        ALWAYS(timer_create), ALWAYS(timer_settime), ALWAYS(futex), ALWAYS(sysinfo), ALWAYS(uname),
        ALWAYS(exit), ALWAYS(exit_group),
        ONLY(write, 0, 1, 2), ONLY(writev, 0, 1, 2), ONLY(ioctl, 1, TCGETS, TIOCGWINSZ),
        UNLESS(open, 1, JSET, WRITING), UNLESS(openat, 2, JSET, WRITING),
        UNLESS(mmap, 3, JSET, MAP_SHARED), UNLESS(fcntl, 1, JGT, F_GETFD),
        LOAD(instruction_pointer), SKIP(JEQ, (uint32_t)own, 0, 1), ALLOW,
        LOAD(nr), SKIP(JEQ, SYS_read, 2, 0), SKIP(JEQ, SYS_lseek, 1, 0), REFUSE,
        LOAD(args[0]),
    };
    // clang-format on
    static struct sock_filter filter[sizeof rules / sizeof *rules + 2 * MOST_FILES + 1];
    unsigned short length = 0;
    for (; length < sizeof rules / sizeof *rules; ++length) {
        filter[length] = rules[length];
    }
    struct OpenFiles files;
    listOpenFiles(&files);
    if (files.count > MOST_FILES) {
        return 0;
    }
    for (int i = 0; i < files.count; ++i) {
        const int descriptor = files.descriptors[i];
        if (descriptor != 1 && descriptor != 2 && !ownOffset(descriptor, files.offsets[i])) {
            filter[length++] = (struct sock_filter)SKIP(JEQ, descriptor, 0, 1);
            filter[length++] = (struct sock_filter)REFUSE;
        }
    }
    filter[length++] = (struct sock_filter)ALLOW;
    return syscall(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &(struct sock_fprog){length, filter}) ==
               0;
}
