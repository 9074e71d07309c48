# `make` writes a simulated operator log, and marks a twentieth of its useful lines.
JOBS_IN_LOG = 500
SEED = 1
CFLAGS = -std=c11 -O2 -Wall -Wextra

useful.log: operator.log
	awk 'NR % 20 == 0' all-useful.log > $@

operator.log: simulator
	./simulator $(JOBS_IN_LOG) $(SEED) all-useful.log > $@

simulator: simulator.c interlocking.c interlocking.h
	$(CC) $(CFLAGS) simulator.c interlocking.c -o $@

.DELETE_ON_ERROR:
