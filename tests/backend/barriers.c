// A software device runs each command to its end, so a missing barrier changes no result there. These tests
// watch the commands instead, through libepoxy's pointers.
#include "backend/cities.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

// The barriers that the last dispatch's writes have not yet passed.
static GLbitfield owed;
static int dispatches, copies;

static void watched_dispatch(GLuint x, GLuint y, GLuint z) {
    cr_expect_not(owed & GL_SHADER_STORAGE_BARRIER_BIT, "dispatch %d races the one before", dispatches);
    dispatches++;
    owed = GL_ALL_BARRIER_BITS;
    ((PFNGLDISPATCHCOMPUTEPROC)eglGetProcAddress("glDispatchCompute"))(x, y, z);
}

static void watched_barrier(GLbitfield barriers) {
    owed &= ~barriers;
    ((PFNGLMEMORYBARRIERPROC)eglGetProcAddress("glMemoryBarrier"))(barriers);
}

static void watched_copy(GLenum from, GLenum to, GLintptr from_offset, GLintptr to_offset, GLsizeiptr size) {
    cr_expect_not(owed & GL_BUFFER_UPDATE_BARRIER_BIT, "copy %d races the last dispatch", copies);
    copies++;
    ((PFNGLCOPYBUFFERSUBDATAPROC)eglGetProcAddress("glCopyBufferSubData"))(from, to, from_offset, to_offset,
                                                                           size);
}

// The job is so small that no stage is split, so each dispatch reads what the one before wrote.
Test(barriers, part_every_stage_from_the_next_and_from_the_download) {
    static const char *const questions[] = {"", "--window 5", "--window 5 --draws 3"};
    g_autoptr(TestFeed) feed = test_feed("trip in: A 0:00, B 0:10; frequency in 7:00 9:00 600;"
                                         "trip out: B 8:30, C 8:40, D 8:50");
    g_autoptr(BynineNetwork) network = test_network(feed);
    epoxy_glDispatchCompute = watched_dispatch;
    epoxy_glMemoryBarrier = watched_barrier;
    epoxy_glCopyBufferSubData = watched_copy;
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++) {
        g_autofree char *options =
            g_strconcat("--date 2026-07-08 --from A --depart 08:00 ", questions[i], NULL);
        dispatches = copies = 0;
        g_autoptr(GArray) times = ask_times(network, options, "gpu");
        cr_expect(dispatches >= 4 && copies >= 1, "%s: the watch saw too little", options);
    }
}
