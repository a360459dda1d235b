// Kernels are often built with flags such as -DN=64. Our headers use these names themselves, so
// they stand between this file and restore_macros.h.
#pragma push_macro("A")
#undef A
#pragma push_macro("B")
#undef B
#pragma push_macro("C")
#undef C
#pragma push_macro("D")
#undef D
#pragma push_macro("I")
#undef I
#pragma push_macro("IN")
#undef IN
#pragma push_macro("K")
#undef K
#pragma push_macro("M")
#undef M
#pragma push_macro("N")
#undef N
#pragma push_macro("T")
#undef T
#pragma push_macro("V")
#undef V
#pragma push_macro("X")
#undef X
