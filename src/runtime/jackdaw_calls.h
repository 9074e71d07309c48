/* Linux's system calls, by what tested code can do with them. Written by Jackdaw. */
#ifndef JACKDAW_CALLS_H
#define JACKDAW_CALLS_H

/* Set to 1, this variable lets tested code and its mutants run with the user's rights. */
#define JACKDAW_UNCONFINED "JACKDAW_UNCONFINED"

/* As its sixth argument, this lets any call through. It guards against faults, not malice. */
#define JACKDAW_PASS 0x4A61636B

/* Calls with a higher number seem not to exist, so that the C library takes an older one. */
#define JACKDAW_LAST_CALL 450

/* clang-format off */

/* These change nothing outside the process, its children and the files that it was let open. */
#define JACKDAW_HARMLESS_CALLS(X)                                                                  \
    X(write) X(read) X(msync) X(mmap) X(munmap) X(mprotect) X(mremap) X(madvise) X(brk) X(mincore) \
    X(mlock) X(munlock) X(mlockall) X(munlockall) X(membarrier) X(memfd_create) X(get_mempolicy)   \
    X(readv) X(writev) X(pread64) X(preadv) X(lseek) X(close) X(dup) X(dup2) X(dup3) X(pipe)       \
    X(pipe2) X(socketpair) X(recvfrom) X(recvmsg) X(eventfd2) X(signalfd4) X(flock) X(fsync)       \
    X(fdatasync) X(fadvise64) X(poll) X(ppoll) X(select) X(pselect6) X(epoll_create)               \
    X(epoll_create1) X(epoll_ctl) X(epoll_wait) X(epoll_pwait) X(stat) X(lstat) X(fstat) X(statx)  \
    X(statfs) X(fstatfs) X(access) X(faccessat) X(faccessat2) X(readlink) X(readlinkat)            \
    X(getdents) X(getdents64) X(getxattr) X(lgetxattr) X(fgetxattr) X(getcwd) X(chdir) X(fchdir)   \
    X(umask) X(fork) X(vfork) X(clone) X(clone3) X(wait4) X(waitid) X(exit) X(exit_group)          \
    X(futex) X(set_robust_list) X(set_tid_address) X(set_thread_area) X(rseq) X(arch_prctl)        \
    X(prctl) X(seccomp) X(personality) X(sched_yield) X(sched_getaffinity) X(sched_getparam)       \
    X(sched_getscheduler) X(sched_get_priority_min) X(sched_get_priority_max) X(getpriority)       \
    X(rt_sigaction) X(rt_sigprocmask) X(rt_sigreturn) X(rt_sigpending) X(rt_sigsuspend)            \
    X(rt_sigtimedwait) X(sigaltstack) X(restart_syscall) X(pause) X(alarm) X(getitimer)            \
    X(setitimer) X(timer_create) X(timer_settime) X(timer_gettime) X(timer_delete)                 \
    X(timerfd_create) X(timerfd_settime) X(timerfd_gettime) X(nanosleep) X(clock_nanosleep)        \
    X(clock_gettime) X(clock_getres) X(gettimeofday) X(time) X(times) X(getrusage) X(getrlimit)    \
    X(setrlimit) X(getpid) X(getppid) X(gettid) X(getpgrp) X(getpgid) X(getsid) X(getuid)          \
    X(geteuid) X(getgid) X(getegid) X(getresuid) X(getresgid) X(getgroups) X(capget) X(getcpu)     \
    X(getrandom) X(sysinfo) X(uname) X(set_mempolicy) X(mbind)

#define JACKDAW_HARMLESS_CALLS_64(X) X(newfstatat)

#define JACKDAW_HARMLESS_CALLS_32(X)                                                               \
    X(mmap2) X(_llseek) X(_newselect) X(stat64) X(lstat64) X(fstat64) X(fstatat64) X(statfs64)     \
    X(fstatfs64) X(waitpid) X(sigreturn) X(sigprocmask) X(ugetrlimit) X(getuid32) X(geteuid32)     \
    X(getgid32) X(getegid32) X(futex_time64) X(ppoll_time64) X(pselect6_time64)                    \
    X(clock_gettime64) X(clock_getres_time64) X(clock_nanosleep_time64) X(timer_settime64)

/* The others that a message should name. */
#define JACKDAW_NAMED_CALLS(X)                                                                     \
    X(open) X(openat) X(creat) X(unlink) X(unlinkat) X(rename) X(renameat) X(renameat2) X(link)    \
    X(linkat) X(symlink) X(symlinkat) X(mkdir) X(mkdirat) X(rmdir) X(mknod) X(mknodat)             \
    X(truncate) X(ftruncate) X(fallocate) X(write) X(writev) X(pwrite64) X(pwritev) X(sendfile)    \
    X(chmod) X(fchmod) X(fchmodat) X(chown) X(lchown) X(fchown) X(fchownat) X(utime) X(utimes)     \
    X(utimensat) X(setxattr) X(removexattr) X(ioctl) X(fcntl) X(sync) X(execve) X(execveat)        \
    X(kill) X(tkill) X(tgkill) X(rt_sigqueueinfo) X(ptrace) X(prlimit64) X(setpriority)            \
    X(setsid) X(setpgid) X(setuid) X(setgid) X(socket) X(connect) X(bind) X(sendto) X(sendmsg)     \
    X(shmget) X(semget) X(msgget) X(mq_open) X(mount) X(umount2) X(chroot) X(reboot)               \
    X(settimeofday) X(clock_settime) X(sethostname) X(iopl) X(ioperm)

#define JACKDAW_NAMED_CALLS_32(X)                                                                  \
    X(socketcall) X(ipc) X(truncate64) X(ftruncate64) X(fcntl64) X(chown32) X(lchown32)            \
    X(fchown32) X(utimensat_time64)

/* clang-format on */

#endif
