// Expands PRODUCT(name, In, Out) and RESULT(name, Out) for the types that a flag such as
// -Di16_i32_ONLY names, or for all of them.
#if !defined(i8_i8_ONLY) && !defined(i8_i16_ONLY) && !defined(i8_i32_ONLY) &&                      \
    !defined(i16_i16_ONLY) && !defined(i16_i32_ONLY) && !defined(bf16_bf16_ONLY) &&                \
    !defined(bf16_f32_ONLY)
#define EVERY_TYPE
#endif

#if defined(EVERY_TYPE) || defined(i8_i8_ONLY)
PRODUCT(i8_i8, int8_t, int8_t)
RESULT(i8, int8_t)
#endif
#if defined(EVERY_TYPE) || defined(i8_i16_ONLY)
PRODUCT(i8_i16, int8_t, int16_t)
#endif
#if defined(EVERY_TYPE) || defined(i16_i16_ONLY)
PRODUCT(i16_i16, int16_t, int16_t)
#endif
#if defined(EVERY_TYPE) || defined(i8_i16_ONLY) || defined(i16_i16_ONLY)
RESULT(i16, int16_t)
#endif
#if defined(EVERY_TYPE) || defined(i8_i32_ONLY)
PRODUCT(i8_i32, int8_t, int32_t)
#endif
#if defined(EVERY_TYPE) || defined(i16_i32_ONLY)
PRODUCT(i16_i32, int16_t, int32_t)
#endif
#if defined(EVERY_TYPE) || defined(i8_i32_ONLY) || defined(i16_i32_ONLY)
RESULT(i32, int32_t)
#endif
#if defined(EVERY_TYPE) || defined(bf16_bf16_ONLY)
PRODUCT(bf16_bf16, bfloat16, bfloat16)
RESULT(bf16, bfloat16)
#endif
#if defined(EVERY_TYPE) || defined(bf16_f32_ONLY)
PRODUCT(bf16_f32, bfloat16, float)
RESULT(f32, float)
#endif

#undef EVERY_TYPE
#undef PRODUCT
#undef RESULT
