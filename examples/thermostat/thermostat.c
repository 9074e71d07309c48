#include "thermostat.h"

#define SENSOR_CHANNEL 3
#define SENSOR_SHORTED 40
#define SENSOR_OPEN 4050
#define MAX_BAD_READINGS 3
#define MAX_SET_POINT 900
#define INTEGRAL_LIMIT 400

#define FRAME_START 0x7E
#define FRAME_LENGTH 5
#define COMMAND_OFF 0x10
#define COMMAND_SET 0x11

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

void thermostat_step(struct thermostat* self) {
    uint16_t counts = 0;
    if (self->mode != MODE_AUTO) {
        pwm_set(0);
        return;
    }
    if (adc_read(SENSOR_CHANNEL, &counts) != 0 || counts < SENSOR_SHORTED || counts > SENSOR_OPEN) {
        if (++self->bad_readings >= MAX_BAD_READINGS) {
            self->mode = MODE_FAULT;
            pwm_set(0);
        }
        return;
    }
    int error = self->set_point - counts / 4;
    self->bad_readings = 0;
    self->integral = (int16_t)clamp(self->integral + error, 0, INTEGRAL_LIMIT);
    pwm_set((uint8_t)clamp(error / 2 + self->integral / 8, 0, 100));
}

/* A frame is: start, command, two bytes of value, and the XOR of the three in the middle. */
int thermostat_command(struct thermostat* self, const uint8_t* frame, size_t length) {
    if (length != FRAME_LENGTH || frame[0] != FRAME_START ||
        (frame[1] ^ frame[2] ^ frame[3]) != frame[4]) {
        return -1;
    }
    int value = frame[2] << 8 | frame[3];
    switch (frame[1]) {
    case COMMAND_OFF:
        self->mode = MODE_OFF;
        return 0;
    case COMMAND_SET:
        if (self->mode == MODE_FAULT || value > MAX_SET_POINT) {
            return -2;
        }
        self->mode = MODE_AUTO;
        self->set_point = (int16_t)value;
        return 0;
    default:
        return -3;
    }
}
