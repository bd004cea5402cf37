// Chooses among the devices, and lists them.
#include "gl/gl.h"

#include "base/report.h"
#include "gl/limits.h"

#include <glob.h>

static bool is_software(const char *renderer) {
    return g_regex_match_simple("llvmpipe|softpipe|swiftshader|software|basic render", renderer,
                                G_REGEX_CASELESS, 0);
}

// On failure, sets `failure` to the reason.
static Gl *open_device(GArray *devices, unsigned index, const char **failure) {
    GlContext interrupted = gl_context_current(), context;
    *failure = gl_context_open(&g_array_index(devices, GlDevice, index), &context);
    if (*failure)
        return NULL;
    Gl *gl = g_new(Gl, 1);
    *gl = (Gl){.renderer = g_strdup((const char *)glGetString(GL_RENDERER)),
               .device = index,
               .context = context,
               .interrupted = interrupted,
               .tells_of_reset = epoxy_has_gl_extension("GL_EXT_robustness")};
    gl->software = is_software(gl->renderer);
    return gl;
}

// Mesa answers for a GPU that it has no driver for with a software renderer, so only a context can tell.
static Gl *open_hardware(GArray *devices) {
    for (unsigned i = 0; i < devices->len && !g_array_index(devices, GlDevice, i).last_resort; i++) {
        const char *failure;
        Gl *gl = open_device(devices, i, &failure);
        if (gl && !gl->software)
            return gl;
        gl_close(gl);
    }
    return NULL;
}

static Gl *open_first(GArray *devices, unsigned begin, unsigned end, BynineReport *report) {
    g_autoptr(GString) failures = g_string_new("");
    for (unsigned i = begin; i < end; i++) {
        const char *failure;
        Gl *gl = open_device(devices, i, &failure);
        if (gl)
            return gl;
        g_autofree char *way = gl_device_describe(&g_array_index(devices, GlDevice, i));
        g_string_append_printf(failures, "%sdevice %u, %s: %s", i == begin ? "" : "; ", i, way, failure);
    }
    report_fail(report, "no-gl-driver",
                "cannot start OpenGL ES 3.1 (%s); for a driver on Debian or Ubuntu: apt install " GL_PACKAGES,
                failures->str);
    return NULL;
}

static Gl *open_chosen(GArray *devices, int chosen, BynineReport *report) {
    if (chosen == UNSET) {
        Gl *gl = open_hardware(devices);
        return gl ? gl : open_first(devices, 0, devices->len, report);
    }
    if ((unsigned)chosen < devices->len)
        return open_first(devices, (unsigned)chosen, (unsigned)chosen + 1, report);
    report_fail(report, "unknown-device", "there is no device %d; `bynine devices` lists 0 to %u", chosen,
                devices->len - 1);
    return NULL;
}

Gl *gl_open(const BynineOptions *options, BynineReport *report) {
    GArray *devices = gl_devices(report);
    g_autoptr(Gl) gl = devices ? open_chosen(devices, options->device, report) : NULL;
    if (!gl || !gl_limits_read(&gl->limits, report))
        return NULL;
    gl->caches_programs = !options->no_cache;
    return g_steal_pointer(&gl);
}

void gl_close(Gl *gl) {
    if (!gl)
        return;
    gl_context_close(gl->context);
    gl_context_resume(gl->interrupted);
    g_free(gl->renderer);
    g_free(gl);
}

bool gl_hardware_likely(void) {
    // DRM render nodes, NVIDIA's driver, Windows' GPUs under WSL, and Arm's driver.
    glob_t nodes;
    if (glob("/dev/{dri/renderD*,nvidiactl,dxg,mali0}", GLOB_BRACE, NULL, &nodes) != 0)
        return false;
    globfree(&nodes);
    return true;
}

// The one name by which a cluster's scheduler and GL both know a GPU.
static void write_uuid(FILE *stream) {
    if (!epoxy_has_gl_extension("GL_EXT_memory_object"))
        return;
    GLubyte bytes[GL_UUID_SIZE_EXT] = {0};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, bytes);
    fputs(", UUID ", stream);
    for (int i = 0; i < GL_UUID_SIZE_EXT; i++)
        fprintf(stream, "%s%02x", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "", bytes[i]);
}

static void write_device(GArray *devices, unsigned index, bool chosen, FILE *stream) {
    const char *failure;
    g_autoptr(Gl) gl = open_device(devices, index, &failure);
    g_autofree char *way = gl_device_describe(&g_array_index(devices, GlDevice, index));
    fprintf(stream, "%c %u  ", chosen ? '*' : ' ', index);
    if (!gl) {
        fprintf(stream, "unusable: %s: %s\n", way, failure);
        return;
    }
    fprintf(stream, "%s: %s, %s, %s", gl->renderer, gl->software ? "software" : "hardware",
            (const char *)glGetString(GL_VERSION), way);
    write_uuid(stream);
    fputc('\n', stream);
}

bool bynine_devices_write(const BynineOptions *options, FILE *stream, BynineReport *report) {
    g_autoptr(Gl) chosen = gl_open(options, report);
    if (!chosen)
        return false;
    GArray *devices = gl_devices(report);
    for (unsigned i = 0; i < devices->len; i++)
        write_device(devices, i, i == chosen->device, stream);
    fputs("* would be used; --device N chooses another\n", stream);
    return report_written(report, stream);
}
