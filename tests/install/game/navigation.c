/* Asks the navigation library for its code. */
#include <deem/navigation.h>

int main(void) {
    return !deem_navigation_levels();
}
