/* Makes calls into a cryptosystem that is built for this machine, under the sanitizers.
 *
 * It reads and writes little-endian words, which core.ts packs and unpacks:
 *   in:  the length of a function's name, and the name;
 *        the number of blocks of memory, and for each its address, its size and its bytes;
 *        the number of arguments, and each one.
 *   out: RETURNED, the result, and the bytes of each block.
 * Each block gets an allocation of exactly its size, and an argument that lies in one points there.
 * The one-time evaluator's port is served in mid-call: out go SERVE, its size and its bytes. In
 * come any further calls, a zero, and the bytes again. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BLOCKS = 32, MOST_ARGUMENTS = 8, LONGEST_NAME = 63 };
enum { RETURNED, SERVE };

typedef struct {
    uint32_t address, size;
    uint8_t *bytes;
} Block;

/* Every argument of an entry fits a register, and no result is wider than a byte. */
typedef uint8_t Entry(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                      uintptr_t);

static void receive(void *into, size_t size) {
    if (fread(into, 1, size, stdin) != size) _Exit(0);
}

static uint32_t receive_word(uint32_t most) {
    uint32_t word;
    receive(&word, sizeof word);
    if (word > most) abort();
    return word;
}

static void send(const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, stdout) != size) abort();
}

static void send_word(uint32_t word) { send(&word, sizeof word); }

static uintptr_t translate(uint32_t value, const Block *blocks, uint32_t count) {
    for (const Block *block = blocks; block < blocks + count; block++)
        if (value - block->address <= block->size)
            return (uintptr_t)(block->bytes + (value - block->address));
    return value;
}

static void make_call(const char *name) {
    Entry *entry = (Entry *)dlsym(RTLD_DEFAULT, name);
    if (!entry) abort();

    Block blocks[MOST_BLOCKS];
    uint32_t block_count = receive_word(MOST_BLOCKS);
    for (Block *block = blocks; block < blocks + block_count; block++) {
        block->address = receive_word(UINT32_MAX);
        block->size = receive_word(UINT32_MAX);
        block->bytes = malloc(block->size);
        receive(block->bytes, block->size);
    }
    uintptr_t a[MOST_ARGUMENTS] = {0};
    for (uint32_t i = 0, count = receive_word(MOST_ARGUMENTS); i < count; i++)
        a[i] = translate(receive_word(UINT32_MAX), blocks, block_count);

    uint8_t result = entry(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    send_word(RETURNED);
    send_word(result);
    for (Block *block = blocks; block < blocks + block_count; block++) {
        send(block->bytes, block->size);
        free(block->bytes);
    }
    if (fflush(stdout) != 0) abort();
}

/* Up to a name that is empty. */
static void make_calls(void) {
    for (uint32_t length; (length = receive_word(LONGEST_NAME)) > 0;) {
        char name[LONGEST_NAME + 1] = {0};
        receive(name, length);
        make_call(name);
    }
}

#if __has_include("port.h")
#include "port.h"

void serve(port *at) {
    send_word(SERVE);
    send_word(sizeof *at);
    send(at, sizeof *at);
    if (fflush(stdout) != 0) abort();
    make_calls();
    receive(at, sizeof *at);
}
#endif

int main(void) { make_calls(); }
