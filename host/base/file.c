#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <sys/stat.h>

GString *file_read_text(const char *path, uint64_t most_bytes, uint64_t *file_bytes) {
    struct stat status;
    *file_bytes = stat(path, &status) == 0 ? status.st_size : 0;
    FILE *file = *file_bytes <= most_bytes ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    g_autoptr(GString) text = g_string_new("");
    char block[1 << 16];
    while (text->len <= most_bytes && !feof(file) && !ferror(file))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    *file_bytes = text->len;
    int reason = ferror(file) ? errno : 0;
    fclose(file);
    errno = reason;
    if (reason || text->len > most_bytes)
        return NULL;
    g_string_erase(text, 0, (gssize)text_mark_bytes(text->str, text->len));
    return g_steal_pointer(&text);
}
