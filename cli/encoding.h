// Text as editors and shells on Windows save it.
#ifndef SMELT_CLI_ENCODING_H
#define SMELT_CLI_ENCODING_H

#include "bytes.h"

typedef enum Encoding { ENCODING_PLAIN, ENCODING_MARKED_UTF_8, ENCODING_UTF_16 } Encoding;

// If the content starts with a byte-order mark, makes it UTF-8 without one. Returns what it was.
Encoding make_plain_utf_8(Bytes *content);

#endif
