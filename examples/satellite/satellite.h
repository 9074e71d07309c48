/* The command link of a small satellite. */
#ifndef SATELLITE_H
#define SATELLITE_H

#include <stdbool.h>
#include <stdint.h>

enum satellite_mode {
    MODE_OFF,
    MODE_STANDBY,
    MODE_SAFE,
    MODE_LINKED,
    MODE_CHALLENGED,
    MODE_READY,
    MODE_RECEIVED,
    MODE_VERIFIED,
    MODE_EXECUTED,
    MODE_CLOSED,
    MODE_RELEASED
};

/* A pass with more commands than this loses one: build with -DLOG_SIZE=2 to see tests fail. */
#ifndef LOG_SIZE
#define LOG_SIZE 64
#endif

struct satellite {
    enum satellite_mode mode;
    uint8_t command;
    uint8_t checksum;
    bool has_command;
    unsigned repairs;
    unsigned logged;
    uint8_t log[LOG_SIZE];
};

/* Each returns false, and changes nothing, in a mode that does not allow it. */
bool satellite_power_on(struct satellite* sat);
bool satellite_power_off(struct satellite* sat);
bool satellite_acquire(struct satellite* sat);
bool satellite_abort(struct satellite* sat);
bool satellite_open_session(struct satellite* sat);
bool satellite_authenticate(struct satellite* sat, uint32_t key);
bool satellite_receive(struct satellite* sat, uint8_t command, uint8_t checksum);
bool satellite_verify(struct satellite* sat);
bool satellite_execute(struct satellite* sat);
bool satellite_repair(struct satellite* sat);
bool satellite_acknowledge(struct satellite* sat);
bool satellite_close_session(struct satellite* sat);
bool satellite_release(struct satellite* sat);

#define SATELLITE_KEY 0x5A7E111Eu

#endif
