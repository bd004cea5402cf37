// Cairo can write a PNG itself, but its filters gain nothing on flat colours and take three times as long.
#include "render/page/png.h"

#include "base/report.h"

#include <png.h>

enum { COMPRESSION_LEVEL = 3 };

// Without these libpng prints.
static void on_error(png_structp png, G_GNUC_UNUSED png_const_charp text) {
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp text) {}

static bool encode(png_structp png, png_infop info, cairo_surface_t *image, FILE *stream) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_uint_32 height = (png_uint_32)cairo_image_surface_get_height(image);
    png_init_io(png, stream);
    png_set_IHDR(png, info, (png_uint_32)cairo_image_surface_get_width(image), height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_write_info(png, info);
    png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_bgr(png);
    for (size_t y = 0; y < height; y++)
        png_write_row(png, cairo_image_surface_get_data(image) +
                               y * (size_t)cairo_image_surface_get_stride(image));
    png_write_end(png, NULL);
    return true;
}

static cairo_status_t put_bytes(void *stream, const unsigned char *bytes, unsigned count) {
    return fwrite(bytes, 1, count, stream) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static bool encode_opaque(cairo_surface_t *image, FILE *stream) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    cairo_surface_flush(image);
    bool encoded = info && encode(png, info, image, stream);
    png_destroy_write_struct(&png, &info);
    return encoded;
}

// Cairo's own writer knows how to undo its premultiplied colours.
bool write_png(cairo_surface_t *image, FILE *stream, BynineReport *report) {
    bool encoded = cairo_image_surface_get_format(image) == CAIRO_FORMAT_RGB24
                       ? encode_opaque(image, stream)
                       : cairo_surface_write_to_png_stream(image, put_bytes, stream) == CAIRO_STATUS_SUCCESS;
    return report_written(report, stream) &&
           (encoded ||
            report_fail(report, "drawing-failed", "out of memory for the PNG; try a smaller --size"));
}
