#include "satellite.h"

#define IN(mode) (1u << (mode))

static bool move(struct satellite* sat, unsigned allowed, enum satellite_mode next) {
    if ((allowed & IN(sat->mode)) == 0) {
        return false;
    }
    sat->mode = next;
    return true;
}

bool satellite_power_on(struct satellite* sat) {
    if (sat->mode != MODE_OFF) {
        return false;
    }
    *sat = (struct satellite){.mode = MODE_STANDBY};
    return true;
}

bool satellite_power_off(struct satellite* sat) {
    return move(sat, IN(MODE_SAFE) | IN(MODE_RELEASED), MODE_OFF);
}

bool satellite_acquire(struct satellite* sat) {
    return move(sat, IN(MODE_STANDBY), MODE_LINKED);
}

bool satellite_abort(struct satellite* sat) {
    return move(sat, IN(MODE_STANDBY) | IN(MODE_VERIFIED), MODE_SAFE);
}

bool satellite_open_session(struct satellite* sat) {
    return move(sat, IN(MODE_LINKED), MODE_CHALLENGED);
}

bool satellite_authenticate(struct satellite* sat, uint32_t key) {
    return key == SATELLITE_KEY && move(sat, IN(MODE_CHALLENGED), MODE_READY);
}

bool satellite_receive(struct satellite* sat, uint8_t command, uint8_t checksum) {
    if (sat->logged == LOG_SIZE || !move(sat, IN(MODE_READY), MODE_RECEIVED)) {
        return false;
    }
    sat->command = command;
    sat->checksum = checksum;
    sat->has_command = true;
    return true;
}

/* Without a command, this is a health check. */
bool satellite_verify(struct satellite* sat) {
    if (sat->has_command && (sat->command ^ sat->checksum) != 0xFF) {
        return false;
    }
    return move(sat, IN(MODE_LINKED) | IN(MODE_RECEIVED), MODE_VERIFIED);
}

bool satellite_execute(struct satellite* sat) {
    if (!move(sat, IN(MODE_VERIFIED), MODE_EXECUTED)) {
        return false;
    }
    if (sat->has_command) {
        sat->log[sat->logged++] = sat->command;
        sat->has_command = false;
    }
    return true;
}

/* Executes on the redundant bus. */
bool satellite_repair(struct satellite* sat) {
    if (!satellite_execute(sat)) {
        return false;
    }
    ++sat->repairs;
    return true;
}

bool satellite_acknowledge(struct satellite* sat) {
    return move(sat, IN(MODE_EXECUTED), MODE_READY);
}

bool satellite_close_session(struct satellite* sat) {
    return move(sat, IN(MODE_READY), MODE_CLOSED);
}

bool satellite_release(struct satellite* sat) {
    return move(sat, IN(MODE_CLOSED), MODE_RELEASED);
}
