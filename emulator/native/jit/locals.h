/* The locals of a unit's function. */
#pragma once

#include "probe/probe.h"

enum {
    LOCAL_NEXT, /* the parameter: the block to run next, and in the end the exit code */
    LOCAL_WIDE, /* the only one of 64 bits */
    LOCAL_CURSOR,
    LOCAL_LIMIT,
    LOCAL_RETIRED,
    LOCAL_SHIFTED_CURSOR, /* the cursor plus a lead that is known only at run time */
    LOCAL_OLD,
    LOCAL_FIRST_WORK,
    LOCAL_SECOND_WORK,
    LOCAL_ENTRY, /* of the page being accessed */
    LOCAL_VALUE,
    LOCAL_ADDRESS, /* of the access whose shadow is yet to be followed */
    LOCAL_WORD,    /* on its way to a plane, or its count of ones on the way to the channels */
    LOCAL_SAMPLE,  /* one for each channel */
    LOCAL_BUSES = LOCAL_SAMPLE + MOST_CHANNELS,
    LOCAL_TEMPS = LOCAL_BUSES + BUS_COUNT, /* one for each of TCG's globals and temporaries */
};
