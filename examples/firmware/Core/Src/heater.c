/* A heater that takes commands from the serial line, and holds its temperature with a PI loop. */
#include "board.h"
#include "uart.h"

enum heater_state { HEATER_OFF, HEATER_ON, HEATER_TRIPPED };

struct heater {
    enum heater_state state;
    float target;
    float integral;
};

#define RELAY_ON (1U << 5)
#define RELAY_OFF (1U << 21)
#define TRIP_CELSIUS 95.0f

static float duty_for(struct heater* heater, float celsius) {
    float error = heater->target - celsius;
    float duty = 0.08f * error + heater->integral;
    if (duty > 1.0f) {
        return 1.0f;
    }
    if (duty < 0.0f) {
        return 0.0f;
    }
    heater->integral += 0.002f * error;
    return duty;
}

/* Returns the share of the next period for which to heat. */
float heater_step(struct heater* heater, float celsius) {
    int command = uart_receive();
    switch (heater->state) {
    case HEATER_OFF:
        if (command == '1') {
            heater->integral = 0.0f;
            heater->state = HEATER_ON;
            GPIOA->BSRR = RELAY_ON;
        }
        break;
    case HEATER_ON:
        if (command != '0' && celsius < TRIP_CELSIUS) {
            return duty_for(heater, celsius);
        }
        GPIOA->BSRR = RELAY_OFF;
        heater->state = command == '0' ? HEATER_OFF : HEATER_TRIPPED;
        break;
    default:
        if (command == 'r' && uart_send('!')) {
            heater->state = HEATER_OFF;
        }
    }
    return 0.0f;
}
