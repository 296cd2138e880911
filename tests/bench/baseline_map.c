#include "bench/baseline_map.h"

#include <math.h>
#include <string.h>

static int within_map(float along) {
    return along < 0 ? 0 : along > MAP_SIDE ? MAP_SIDE : (int)along;
}

void stamp_by_hand(float *cells, const Stamp *stamps, int count) {
    memset(cells, 0, sizeof(float[MAP_SIDE][MAP_SIDE]));
    for (const Stamp *stamp = stamps; stamp < stamps + count; stamp++) {
        const Stamp own = *stamp;
        const float fall = own.strength / own.radius;
        int first_x = within_map(own.x - own.radius + 0.5f);
        int end_x = within_map(own.x + own.radius + 0.5f);
        int end_z = within_map(own.z + own.radius + 0.5f);
        for (int z = within_map(own.z - own.radius + 0.5f); z < end_z; z++) {
            float along = (float)z + 0.5f - own.z;
            for (int x = first_x; x < end_x; x++) {
                float across = (float)x + 0.5f - own.x;
                float distance = sqrtf(across * across + along * along);
                if (distance < own.radius)
                    cells[z * MAP_SIDE + x] += own.strength - distance * fall;
            }
        }
    }
}
