#include "render/gis/geotiff.h"

#include "base/report.h"

#include <tiffio.h>

// Web Mercator takes latitudes and longitudes as they are, onto a sphere of this size.
#define WEB_MERCATOR_RADIUS_M 6378137.

// From OGC GeoTIFF 1.1.
enum { TAG_PIXEL_SCALE = 33550, TAG_TIE_POINT = 33922, TAG_GEO_KEYS = 34735 };
enum { TAG_GDAL_METADATA = 42112, TAG_GDAL_NO_DATA = 42113 };

enum { ROWS_PER_STRIP = 64, COMPRESSION_LEVEL = 4 };

// libtiff goes back to fill in offsets, which a stream may not allow.
typedef struct {
    GString *bytes;
    size_t position;
} Memory;

static tmsize_t memory_write(thandle_t handle, void *bytes, tmsize_t count) {
    Memory *memory = handle;
    while (memory->bytes->len < memory->position)
        g_string_append_c(memory->bytes, 0);
    g_string_overwrite_len(memory->bytes, memory->position, bytes, count);
    memory->position += (size_t)count;
    return count;
}

static toff_t memory_size(thandle_t handle) {
    return ((Memory *)handle)->bytes->len;
}

static toff_t memory_seek(thandle_t handle, toff_t offset, int whence) {
    Memory *memory = handle;
    return memory->position = offset + (whence == SEEK_END   ? memory->bytes->len
                                        : whence == SEEK_CUR ? memory->position
                                                             : 0);
}

static tmsize_t memory_read(G_GNUC_UNUSED thandle_t handle, G_GNUC_UNUSED void *bytes,
                            G_GNUC_UNUSED tmsize_t count) {
    return 0;
}

static int memory_close(G_GNUC_UNUSED thandle_t handle) {
    return 0;
}

static void set_projection(TIFF *tiff, const View *view) {
    static const TIFFFieldInfo fields[] = {
        {TAG_PIXEL_SCALE, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, "ModelPixelScale"},
        {TAG_TIE_POINT, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, true, true, "ModelTiepoint"},
        {TAG_GEO_KEYS, -1, -1, TIFF_SHORT, FIELD_CUSTOM, true, true, "GeoKeyDirectory"},
        {TAG_GDAL_METADATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, "GDALMetadata"},
        {TAG_GDAL_NO_DATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, "GDALNoDataValue"}};
    static const uint16_t keys[][4] = {{1, 1, 0, 3},        // the version, and the number of keys
                                       {1024, 0, 1, 1},     // the model is projected
                                       {1025, 0, 1, 1},     // a pixel is an area
                                       {3072, 0, 1, 3857}}; // the projection
    double pixel = view->step * WEB_MERCATOR_RADIUS_M;
    double half_width = view->step * view->width / 2,
           west = remainder(view->west + half_width, 2 * G_PI) - half_width;
    double corner[] = {0, 0, 0, west * WEB_MERCATOR_RADIUS_M, view->north * WEB_MERCATOR_RADIUS_M, 0};
    TIFFMergeFieldInfo(tiff, fields, G_N_ELEMENTS(fields));
    TIFFSetField(tiff, TAG_PIXEL_SCALE, 3, (double[]){pixel, pixel, 0});
    TIFFSetField(tiff, TAG_TIE_POINT, (int)G_N_ELEMENTS(corner), corner);
    TIFFSetField(tiff, TAG_GEO_KEYS, (int)(sizeof keys / sizeof **keys), keys);
}

static void name_bands(TIFF *tiff, const char *const *names) {
    g_autoptr(GString) xml = g_string_new("<GDALMetadata>");
    for (int band = 0; band < NAMED_BANDS; band++)
        g_string_append_printf(xml, "<Item name=\"DESCRIPTION\" sample=\"%d\" role=\"description\">%s</Item>",
                               band, names[band]);
    TIFFSetField(tiff, TAG_GDAL_METADATA, g_string_append(xml, "</GDALMetadata>")->str);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, NAMED_BANDS - 1,
                 (uint16_t[NAMED_BANDS]){EXTRASAMPLE_UNSPECIFIED});
}

static bool encode(TIFF *tiff, const Geotiff *geotiff) {
    const View *view = geotiff->view;
    bool is_named = geotiff->names != NULL;
    size_t width = (size_t)view->width, band_count = is_named ? NAMED_BANDS : 1;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, view->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, view->height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 16);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, (int)band_count);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, ROWS_PER_STRIP);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, COMPRESSION_LEVEL);
    TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, geotiff->description);
    set_projection(tiff, view);
    TIFFSetField(tiff, TAG_GDAL_NO_DATA, is_named ? "-32768" : "65535");
    if (is_named)
        name_bands(tiff, geotiff->names);
    g_autofree uint16_t *row = g_new(uint16_t, width * band_count);
    for (int y = 0; y < view->height; y++) {
        geotiff->encode(geotiff->pixels, (size_t)y * width, width, row);
        if (TIFFWriteScanline(tiff, row, (uint32_t)y, 0) < 0)
            return false;
    }
    return TIFFFlush(tiff);
}

bool geotiff_write(const Geotiff *geotiff, FILE *stream, BynineReport *report) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    Memory memory = {bytes, 0};
    TIFF *tiff = TIFFClientOpen("map", "wm", &memory, memory_read, memory_write, memory_seek, memory_close,
                                memory_size, NULL, NULL);
    bool encoded = tiff && encode(tiff, geotiff);
    g_clear_pointer(&tiff, TIFFClose);
    if (!encoded)
        return report_fail(report, "drawing-failed", "out of memory for the GeoTIFF; try a smaller --size");
    (void)fwrite(bytes->str, 1, bytes->len, stream); // the stream keeps its error
    return report_written(report, stream);
}
