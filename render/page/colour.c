#include "render/page/colour.h"

#include <math.h>

Colour colour_from_hex(uint32_t rgb) {
    return (Colour){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255};
}

static float encode_srgb(double light) {
    light = CLAMP(light, 0, 1);
    return (float)(light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

Colour colour_from_oklch(double lightness, double chroma, double hue_degrees) {
    double a = chroma * cos(hue_degrees * (G_PI / 180)), b = chroma * sin(hue_degrees * (G_PI / 180));
    double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (Colour){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                    encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                    encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}
