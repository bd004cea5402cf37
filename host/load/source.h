// The files of one feed, in a zip or a folder.
#pragma once

#include "base/cache.h"

#define FARES_FILE "fare_attributes.txt"
#define FARE_RULES_FILE "fare_rules.txt"

// The two sets of a feed's files, which are loaded and cached apart.
typedef enum { SUBJECT_TIMETABLE, SUBJECT_FARES } Subject;

typedef struct Source Source;
typedef struct SourceFile SourceFile;

// In a zip, the feed is the topmost folder that holds stops.txt.
Source *source_open(const char *path, BynineReport *report);
void source_free(Source *source);

const char *source_path(const Source *source);
// The names of that subject's files in lower case, sorted, and ending in NULL. Free the array only.
const char **source_names(const Source *source, Subject subject);
bool source_has(const Source *source, const char *name);

// The key of that subject's names and contents. False if they cannot be read.
bool source_key(Source *source, Subject subject, CacheKey *key);

SourceFile *source_file_open(Source *source, const char *name, BynineReport *report);
void source_file_free(SourceFile *file);
uint64_t source_file_size(const SourceFile *file);
// The ReadFunction for a SourceFile.
ptrdiff_t source_file_read(void *data, char *buffer, size_t size);
// Fails if any read did.
bool source_file_check(const SourceFile *file, BynineReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFile, source_file_free)
