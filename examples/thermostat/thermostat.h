/* A heater controller: an ADC in, a PWM out, and set points over a serial line. */
#ifndef THERMOSTAT_H
#define THERMOSTAT_H

#include <stddef.h>
#include <stdint.h>

enum mode { MODE_OFF, MODE_AUTO, MODE_FAULT };

struct thermostat {
    enum mode mode;
    int16_t set_point; /* Tenths of a degree. */
    int16_t integral;
    uint8_t bad_readings;
};

void thermostat_step(struct thermostat* self);
int thermostat_command(struct thermostat* self, const uint8_t* frame, size_t length);

/* The board supplies these. */
int adc_read(uint8_t channel, uint16_t* counts);
void pwm_set(uint8_t percent);

#endif
