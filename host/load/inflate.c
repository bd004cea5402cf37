#include "load/inflate.h"

#include <isa-l/igzip_lib.h>

struct Inflater {
    zip_file_t *packed;
    uint32_t expected_crc;
    struct inflate_state state;
    uint8_t input[1 << 16];
};

Inflater *inflater_new(zip_file_t *packed, uint32_t crc) {
    Inflater *inflater = g_new(Inflater, 1);
    inflater->packed = packed;
    inflater->expected_crc = crc;
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR;
    return inflater;
}

ptrdiff_t inflater_read(Inflater *inflater, char *buffer, size_t size) {
    struct inflate_state *state = &inflater->state;
    state->next_out = (uint8_t *)buffer;
    state->avail_out = size;
    while (state->avail_out == size) {
        if (state->block_state == ISAL_BLOCK_FINISH)
            return state->crc == inflater->expected_crc ? 0 : -1;
        // Input that the last call left over is moved up, so that every round either reads or writes.
        if (state->avail_in)
            memmove(inflater->input, state->next_in, state->avail_in);
        zip_int64_t got = zip_fread(inflater->packed, inflater->input + state->avail_in,
                                    sizeof inflater->input - state->avail_in);
        state->next_in = inflater->input;
        state->avail_in += MAX(got, 0);
        if (got < 0 || isal_inflate(state) != ISAL_DECOMP_OK)
            return -1;
        if (got == 0 && state->avail_out == size && state->block_state != ISAL_BLOCK_FINISH &&
            state->next_in == inflater->input)
            return -1;
    }
    return (ptrdiff_t)(size - state->avail_out);
}
