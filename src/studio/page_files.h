/* The files of page/, which embed.py puts into the library. */
#ifndef DEEM_STUDIO_PAGE_FILES_H
#define DEEM_STUDIO_PAGE_FILES_H

#include <stddef.h>

typedef struct PageFile {
    const char *path; /* as it is asked for, such as "/index.html" */
    const char *content_type;
    const unsigned char *bytes;
    size_t length;
} PageFile;

/* Ends with a null path. */
extern const PageFile deem_page_files[];

#endif
