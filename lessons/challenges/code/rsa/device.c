/* Picks a key, has the message signed, and sends the signature unless the alarm is
 * raised. The glitcher aims only at sign(), and at what that calls. */
#include "firmware.h"
#include "sign.h"

volatile Key key;
volatile uint32_t message, signature, alarm_raised;

/* Two primes that are 2 modulo 3, and the inverse of the second modulo the first. */
static const uint16_t PRIMES[16][3] = {
    {51347, 55829, 10872}, {63599, 41411, 37902}, {60527, 51047, 5510},
    {42281, 46889, 25609}, {44909, 56489, 21993}, {60689, 50891, 43290},
    {56891, 64157, 25893}, {44519, 40709, 21722}, {49523, 58013, 45399},
    {52361, 47981, 26312}, {57149, 47057, 40053}, {43103, 46073, 28924},
    {59621, 45533, 42477}, {45779, 40127, 35371}, {40277, 49199, 36029},
    {49481, 47309, 37293},
};

ENTRY void serve(const uint8_t *secret, const uint32_t *input, uint32_t *output) {
    const uint16_t *row = PRIMES[*secret % 16];
    key.p = row[0];
    key.q = row[1];
    key.dp = (2 * row[0] - 1) / 3;
    key.dq = (2 * row[1] - 1) / 3;
    key.q_inverse = row[2];
    message = *input % ((uint32_t)row[0] * row[1]);
    signature = 0;
    alarm_raised = 0;
    sign();
    if (signature == 0) alarm_raised = 1; /* there is nothing to send */
    *output = alarm_raised ? 0 : signature;
}
