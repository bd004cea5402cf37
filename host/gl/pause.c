#include "gl/pause.h"

void gl_pause(Gl *gl) {
    if (!gl)
        return;
    eglMakeCurrent(gl->context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    gl_context_resume(gl->interrupted);
}

void gl_resume(Gl *gl) {
    if (!gl)
        return;
    gl->interrupted = gl_context_current();
    eglBindAPI(EGL_OPENGL_ES_API);
    eglMakeCurrent(gl->context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context.context);
}
