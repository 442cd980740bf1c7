#include "encoding.h"

#include <stdint.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_MASK = 0xfc00 };

static void add_utf_8(Bytes *text, uint32_t character) {
    static const uint8_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    bytes_add(text, &(uint8_t){(uint8_t)(lead_bits[more] | character >> 6 * more)}, 1);
    while (more--)
        bytes_add(text, &(uint8_t){(uint8_t)(0x80 | (character >> 6 * more & 0x3f))}, 1);
}

static uint32_t unit_at(const Bytes *content, size_t at) {
    const uint8_t *bytes = (const uint8_t *)content->data;
    bool big_endian = bytes[0] == 0xfe;
    return at + 1 < content->size ? (uint32_t)bytes[at + !big_endian] << 8 | bytes[at + big_endian] : 0;
}

static void add_utf_16(Bytes *text, const Bytes *content) {
    for (size_t at = 2; at + 1 < content->size; at += 2) {
        uint32_t character = unit_at(content, at), next = unit_at(content, at + 2);
        if ((character & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
            character = 0x10000 + ((character - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        }
        add_utf_8(text, character);
    }
}

Encoding make_plain_utf_8(Bytes *content) {
    bool is_utf_16 = starts_with(content->data, "\xff\xfe") || starts_with(content->data, "\xfe\xff");
    if (!is_utf_16 && !starts_with(content->data, "\xef\xbb\xbf"))
        return ENCODING_PLAIN;
    Bytes text = {0};
    bytes_add(&text, "", 0);
    if (is_utf_16)
        add_utf_16(&text, content);
    else
        bytes_add(&text, content->data + 3, content->size - 3);
    bytes_free(content);
    *content = text;
    return is_utf_16 ? ENCODING_UTF_16 : ENCODING_MARKED_UTF_8;
}
