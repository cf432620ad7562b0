/* A product that asks for its licence code on a serial line, and says whether it was right. */
#include "licence.h"

#define UART_STATUS (*(volatile uint32_t *)0x40004400)
#define UART_DATA (*(volatile uint32_t *)0x40004404)
enum { RECEIVED = 1 << 5, READY_TO_SEND = 1 << 7 };

static uint8_t secret[SECRET_BYTES];

STAGE static void uart_send(const char *text) {
    for (; *text; text++) {
        while (!(UART_STATUS & READY_TO_SEND)) continue;
        UART_DATA = (uint8_t)*text;
    }
}

static uint8_t uart_receive(void) {
    while (!(UART_STATUS & RECEIVED)) continue;
    return UART_DATA;
}

/* The factory calls this once. */
void install_secret(const uint8_t given[SECRET_BYTES]) {
    for (int i = 0; i < SECRET_BYTES; i++) secret[i] = given[i];
}

#ifndef CHECK
#define CHECK licence_draft
#endif

STAGE int unlock(const uint8_t typed[CODE_LENGTH], volatile uint8_t *unlocked) {
    uart_send("Checking\n");
    return CHECK(secret, typed, unlocked);
}

int main(void) {
    for (volatile uint8_t unlocked = 0; !unlocked;) {
        uint8_t typed[CODE_LENGTH];
        for (int i = 0; i < CODE_LENGTH; i++) typed[i] = uart_receive();
        unlock(typed, &unlocked);
    }
    uart_send("Welcome\n");
    return 0;
}
