#include "base/text.h"

// Control codes, and the marks that reorder the rest of a line.
static bool steers_terminal(gunichar c) {
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static char *spell_out_controls(const char *text, const char *kept) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (steers_terminal(c) && !strchr(kept, *at))
            g_string_append_printf(result, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
        else
            g_string_append_unichar(result, c);
    }
    return g_string_free(result, FALSE);
}

char *text_printable(const char *text) {
    return spell_out_controls(text, "");
}

static bool is_plain_number(const char *text) {
    char *end;
    g_ascii_strtod(text, &end);
    return end != text && !*end && strspn(text, "+-.0123456789eE") == strlen(text);
}

static bool is_formula(const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    return first && strchr("=+-@", first) && !is_plain_number(text);
}

void text_append_csv(GString *line, const char *text) {
    g_autofree char *field = spell_out_controls(text, "\t\n");
    // Semicolons and tabs separate fields for some spreadsheets.
    bool quoted = strpbrk(field, "\",;\t\n") != NULL;
    if (quoted)
        g_string_append_c(line, '"');
    if (is_formula(field))
        g_string_append_c(line, '\'');
    for (const char *at = field; *at; at++) {
        if (*at == '"')
            g_string_append_c(line, '"');
        g_string_append_c(line, *at);
    }
    if (quoted)
        g_string_append_c(line, '"');
}

size_t text_count(const char *text, size_t length, char wanted) {
    enum { BLOCK = 128 }; // a fixed trip count and a one-byte sum make a vector loop
    size_t count = 0, at = 0;
    for (; at + BLOCK <= length; at += BLOCK) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block += text[at + i] == wanted;
        count += in_block;
    }
    for (; at < length; at++)
        count += text[at] == wanted;
    return count;
}

size_t text_mark_bytes(const char *text, size_t length) {
    static const char mark[3] = "\xef\xbb\xbf";
    return length >= sizeof mark && memcmp(text, mark, sizeof mark) == 0 ? sizeof mark : 0;
}

void text_copy(char *to, size_t room, const char *valid_text) {
    g_strlcpy(to, valid_text, room);
    const char *whole_characters_end;
    g_utf8_validate(to, -1, &whole_characters_end);
    to[whole_characters_end - to] = '\0';
}
