// ACTIVATION is int8_t with -DINT8_ACT and else uint8_t. FOR_ACTIVATION(stem) adds that to a name.
#undef ACTIVATION
#undef FOR_ACTIVATION
#ifdef INT8_ACT
#define ACTIVATION int8_t
#define FOR_ACTIVATION(stem) stem##_i8
#else
#define ACTIVATION uint8_t
#define FOR_ACTIVATION(stem) stem##_ui8
#endif
