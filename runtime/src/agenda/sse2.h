#pragma once

// Every x86-64 processor has SSE2. Others get portable code.
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define GFC_HAS_SSE2
#endif
