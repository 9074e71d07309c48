/* The peripherals of a small Cortex-M4 board, in the style of a vendor's device header. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

typedef struct {
    volatile uint32_t SR;
    volatile uint32_t DR;
    volatile uint32_t BRR;
    volatile uint32_t CR1;
} UART_TypeDef;

typedef struct {
    volatile uint32_t IDR;
    volatile uint32_t BSRR;
} GPIO_TypeDef;

#define UART0 ((UART_TypeDef*)0x40011000UL)
#define GPIOA ((GPIO_TypeDef*)0x40020010UL)

#define UART_SR_OVERRUN (1U << 3)
#define UART_SR_RXNE (1U << 5)
#define UART_SR_TXE (1U << 7)
#define UART_CR1_RXNEIE (1U << 5)
#define UART_CR1_ENABLE (1U << 13)

#define CORE_CLOCK_HZ 16000000U

static inline void __disable_irq(void) {
    __asm volatile("cpsid i" ::: "memory");
}

static inline void __enable_irq(void) {
    __asm volatile("cpsie i" ::: "memory");
}

#endif
