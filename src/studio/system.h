/* What the studio needs of the operating system. */
#ifndef DEEM_STUDIO_SYSTEM_H
#define DEEM_STUDIO_SYSTEM_H

#include "base/common.h"

/* Bytes that nobody can guess. */
bool deem_secret_bytes(uint8_t *bytes, size_t count);

#endif
