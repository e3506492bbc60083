#include "checksum.h"

#define CRC_POLYNOMIAL 0xedb88320u
#define ADLER_MODULUS 65521u
/* Bytes that can be summed before 32 bits might overflow. */
#define ADLER_RUN 5552u

uint32_t checksum_crc32(const uint8_t *bytes, size_t size)
{
    /* Building the table takes a microsecond, and spares any shared state. */
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t remainder = i;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? CRC_POLYNOMIAL : 0);
        table[i] = remainder;
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = table[(crc ^ bytes[i]) & 255] ^ crc >> 8;
    return ~crc;
}

uint32_t checksum_adler32(const uint8_t *bytes, size_t size)
{
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t i = 0; i < size;) {
        size_t end = size - i > ADLER_RUN ? i + ADLER_RUN : size;
        for (; i < end; i++) {
            sum += bytes[i];
            sum_of_sums += sum;
        }
        sum %= ADLER_MODULUS;
        sum_of_sums %= ADLER_MODULUS;
    }
    return sum_of_sums << 16 | sum;
}
