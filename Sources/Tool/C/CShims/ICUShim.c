#include "ICUShim.h"

#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/utrans.h>

static int32_t length_or_failure(int32_t length, UErrorCode status) {
    return U_SUCCESS(status) || status == U_BUFFER_OVERFLOW_ERROR ? length : -1;
}

IMETransliterator *ime_transliterator_open(const uint16_t *rules, int32_t length) {
    static const UChar name[] = {'I', 'M', 'E', 0};
    UErrorCode status = U_ZERO_ERROR;
    UParseError where;
    UTransliterator *opened = utrans_openU(name, -1, UTRANS_FORWARD, rules, length, &where, &status);
    return U_SUCCESS(status) ? (IMETransliterator *)opened : NULL;
}

void ime_transliterator_close(IMETransliterator *transliterator) { utrans_close((UTransliterator *)transliterator); }

int32_t ime_transliterate(const IMETransliterator *transliterator, const uint16_t *text, int32_t length, uint16_t *out,
                          int32_t capacity) {
    if (length > capacity) return length;
    UErrorCode status = U_ZERO_ERROR;
    int32_t limit = length;
    memcpy(out, text, (size_t)length * sizeof *text);
    utrans_transUChars((const UTransliterator *)transliterator, out, &length, capacity, 0, &limit, &status);
    return length_or_failure(length, status);
}

bool ime_knows_encoding(const char *encoding) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_close(ucnv_open(encoding, &status));
    return U_SUCCESS(status);
}

int64_t ime_decode(const char *encoding, const uint8_t *bytes, int64_t length, uint8_t *out, int64_t capacity,
                   int64_t *good) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &status);
    UConverter *to = ucnv_open("UTF-8", &status);
    // Left alone, ICU turns bad bytes into U+001A or U+FFFD without a word.
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    const char *source = (const char *)bytes;
    char *target = (char *)out;
    ucnv_convertEx(to, from, &target, target + capacity, &source, source + length, NULL, NULL, NULL, NULL, true, true,
                   &status);
    ucnv_close(from);
    ucnv_close(to);
    *good = source - (const char *)bytes;
    if (status == U_BUFFER_OVERFLOW_ERROR) return capacity * 2;
    return U_SUCCESS(status) ? target - (char *)out : -1;
}
