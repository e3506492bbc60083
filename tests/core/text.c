/* Reading numbers, against the C library. */
#include "test.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(numbers_read_as_strtod_reads_them)
{
    for (uint64_t i = 0; i < 20000; i++) {
        char text[400];
        bool usual = i % 2;
        double written = (double)(lw_random(0, 0, i) >> 11) *
                         pow(10, usual ? (int)(i % 20) - 22 : (int)(i % 560) - 300),
               value;
        snprintf(text, sizeof text, i % 3 || usual ? "%.*g" : "%.*f",
                 usual ? (int)(i % 15) + 1 : 25, written);
        EXPECT(lwi_read_number(text, &value) == strlen(text));
        EXPECT(fabs(value - strtod(text, NULL)) <= (usual ? 0 : 2e-15 * value), "%s", text);
    }
    double value;
    EXPECT(lwi_read_number("2e+", &value) == 1 && lwi_read_number(".", &value) == 0);
    EXPECT(lwi_read_number("1e-99999999999", &value) == 14 && value == 0);
    EXPECT(lwi_read_number("1e999", &value) == 5 && isinf(value));
}
