/* A serial driver that sends by polling and receives by interrupt. */
#include "uart.h"

#include "board.h"

enum { QUEUE_SIZE = 8, MOST_POLLS = 20 };

static uint8_t queue[QUEUE_SIZE];
static uint8_t first;
static volatile uint8_t waiting;
uint32_t uart_bytes_lost;

bool uart_init(uint32_t baud) {
    if (baud == 0 || baud > CORE_CLOCK_HZ / 16) {
        return false;
    }
    UART0->BRR = (CORE_CLOCK_HZ + baud / 2) / baud;
    UART0->CR1 |= UART_CR1_ENABLE | UART_CR1_RXNEIE;
    return true;
}

bool uart_send(uint8_t byte) {
    for (int polls = 0; !(UART0->SR & UART_SR_TXE); ++polls) {
        if (polls == MOST_POLLS) {
            return false;
        }
    }
    UART0->DR = byte;
    return true;
}

int uart_receive(void) {
    if (waiting == 0) {
        return -1;
    }
    __disable_irq();
    int byte = queue[first % QUEUE_SIZE];
    ++first;
    --waiting;
    __enable_irq();
    return byte;
}

void UART0_IRQHandler(void) {
    uint32_t status = UART0->SR;
    if (status & UART_SR_OVERRUN) {
        ++uart_bytes_lost;
    }
    if (!(status & UART_SR_RXNE)) {
        return;
    }
    uint8_t byte = (uint8_t)UART0->DR;
    uint8_t count = waiting;
    if (count >= QUEUE_SIZE) {
        ++uart_bytes_lost;
        return;
    }
    queue[(first + count) % QUEUE_SIZE] = byte;
    waiting = count + 1;
}
