#include "studio/system.h"

#include <sys/random.h>

bool deem_secret_bytes(uint8_t *bytes, size_t count) {
    return getentropy(bytes, count) == 0;
}
