// A shard's file as a row of fields between its first line and its checksum. docs/clusters.md has the format:
// it is stored, so a change to it needs a new version, and a reader for the old one.
#pragma once

#include "base/common.h"

// ---- Writing. The stream keeps its error.

void put_bytes(FILE *stream, const void *bytes, size_t count);
void put_number(FILE *stream, uint32_t number);
void put_text(FILE *stream, const char *text);

typedef bool FieldWriter(const void *user, FILE *stream);

// Writes the first line, the fields and the checksum, and waits until the disk has them.
bool shard_file_write(FILE *stream, FieldWriter *write, const void *user, BynineReport *report);

// The 128-bit hash of what is written, in hexadecimal. Free it.
char *shard_digest(FieldWriter *write, const void *user);

// ---- Reading. After a field that is not there, all further ones are empty.

typedef struct {
    const char *path;
    FILE *stream;
    uint64_t left_bytes; // before the checksum
    uint64_t checksum;   // as the file states it
    bool is_damaged;
    BynineReport *report;
} ShardFile;

// Clear the file even on failure.
bool shard_file_open(ShardFile *file, const char *path, BynineReport *report);
void shard_file_clear(ShardFile *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShardFile, shard_file_clear)

// Reads the whole file against its checksum, and returns to the first field.
bool shard_file_verify(ShardFile *file);
// Fails, calling the file damaged, if this is false or anything was wrong before.
bool shard_file_expect(ShardFile *file, bool condition);

void get_bytes(ShardFile *file, void *bytes, size_t count);
void skip_bytes(ShardFile *file, uint64_t count);
uint32_t get_number(ShardFile *file);
// A number of things that follow, so no more than the bytes that are left.
uint32_t get_count(ShardFile *file);
// Free it.
char *get_text(ShardFile *file);
