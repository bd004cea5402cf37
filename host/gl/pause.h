// Lets a context wait, and go on later on any thread. Both accept NULL.
#pragma once

#include "gl/gl.h"

// The context that it interrupted becomes current again.
void gl_pause(Gl *gl);
void gl_resume(Gl *gl);
