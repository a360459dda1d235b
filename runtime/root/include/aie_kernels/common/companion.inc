// AIE_KERNELS_COMPANION defines a function that shares a kernel's object, such as the one that clears
// its result. A design renames only the kernel itself. With -DCOMPANION_PREFIX, a companion has a
// second name of its own, so that one design can hold the kernel in several sizes.
#define AIE_KERNELS_PASTE(a, b, c) a##b##c
#define AIE_KERNELS_JOIN(a, b, c) AIE_KERNELS_PASTE(a, b, c)

#undef AIE_KERNELS_COMPANION
#ifdef COMPANION_PREFIX
#define AIE_KERNELS_COMPANION(stem, types, parameters, ...)                                        \
  extern "C" void AIE_KERNELS_JOIN(COMPANION_PREFIX, stem, types) parameters {                     \
    const aie_kernels::Call call;                                                                  \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  extern "C" __attribute__((weak)) void stem##types parameters {                                   \
    const aie_kernels::Call call;                                                                  \
    __VA_ARGS__;                                                                                   \
  }
#else
#define AIE_KERNELS_COMPANION(stem, types, parameters, ...)                                        \
  extern "C" void stem##types parameters {                                                         \
    const aie_kernels::Call call;                                                                  \
    __VA_ARGS__;                                                                                   \
  }
#endif
