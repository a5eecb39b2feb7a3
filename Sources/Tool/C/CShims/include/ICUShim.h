#ifndef IMESIM_ICU_SHIM_H
#define IMESIM_ICU_SHIM_H

#include <stdbool.h>
#include <stdint.h>

// A function that fills `out` returns the length that the whole result needs, which may exceed `capacity`,
// or -1 on failure.

typedef struct IMETransliterator IMETransliterator;

/// Null if ICU rejects the rules.
IMETransliterator *ime_transliterator_open(const uint16_t *rules, int32_t length);
void ime_transliterator_close(IMETransliterator *transliterator);
int32_t ime_transliterate(const IMETransliterator *transliterator, const uint16_t *text, int32_t length, uint16_t *out,
                          int32_t capacity);

bool ime_knows_encoding(const char *encoding);

/// ICU's best guess among the Japanese and Unicode encodings; UTF-8 if none fits.
const char *ime_detect_encoding(const uint8_t *bytes, int32_t length);

/// Decodes to UTF-8. It fails at the first invalid sequence, and stores how many bytes were good in `good`.
int64_t ime_decode(const char *encoding, const uint8_t *bytes, int64_t length, uint8_t *out, int64_t capacity,
                   int64_t *good);

#endif
