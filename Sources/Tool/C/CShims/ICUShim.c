#include "ICUShim.h"

#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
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

const char *ime_detect_encoding(const uint8_t *bytes, int32_t length) {
    // ICU often takes kanji for Chinese, so only these encodings count. It gives any bytes a rating of 10 as UTF-16,
    // and in a short file it gives 10 to every encoding that fits. So of equal ratings, the first in this list wins.
    static const char *const wanted[] = {"Shift_JIS", "EUC-JP",   "ISO-2022-JP", "UTF-8",
                                         "UTF-16LE",  "UTF-16BE", "UTF-32LE",    "UTF-32BE"};
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, (const char *)bytes, length, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *best = "UTF-8";
    int32_t highest = 0;
    for (size_t choice = 0; choice < sizeof wanted / sizeof *wanted; choice++) {
        for (int32_t index = 0; index < count; index++) {
            int32_t rating = ucsdet_getConfidence(matches[index], &status);
            if (strcmp(ucsdet_getName(matches[index], &status), wanted[choice]) != 0 || rating <= highest) continue;
            if (rating <= 10 && strncmp(wanted[choice], "UTF", 3) == 0) continue;
            best = wanted[choice];
            highest = rating;
        }
    }
    ucsdet_close(detector);
    return best;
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
