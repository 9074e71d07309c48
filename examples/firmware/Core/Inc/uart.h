#ifndef UART_H
#define UART_H

#include <stdbool.h>
#include <stdint.h>

bool uart_init(uint32_t baud);

/* False when the transmitter stays busy. */
bool uart_send(uint8_t byte);

/* The oldest byte that has arrived, or -1. */
int uart_receive(void);

void UART0_IRQHandler(void);

#endif
