// The kernel of examples/matmul_int16 for AIE2P, on the same tiles: C += A x B for blocks of
// 64 x 64, CALLS times. It keeps two by two tiles of C in accumulators.
.set A, 0x74000
.set B, 0x78000
.set C, 0x7C000
.set LOCKS, 48
.set INT16_4x4x8, 794

.globl start
start:
  mova r0, #-2; movx r1, #1
  movx crupsmode, r1
  movx crsrsmode, r1
  movxm r2, #INT16_4x4x8
  movxm r3, #CALLS
  movxm m0, #512 - 64
  movxm m1, #-512
  movxm m2, #128 - 8192
  movxm m3, #1024
  movxm ls, #.Lsteps
  movxm le, #.Llast
  acq #LOCKS + 0, r0

.p2align 4
.Lcall:
  movxm p0, #A
  movxm p3, #A + 512
  movxm p1, #B
  movxm p2, #C
  movxm p4, #C + 1024
  mova r4, #8
.p2align 4
.Lrows:
  mova r5, #4
.p2align 4
.Lcolumns:
  vlda.ups.2x cml0, s0, upssign1, [p2, #0]; movxm lc, #7
  vlda.ups.2x cmh0, s0, upssign1, [p2, #64]
  vlda.ups.2x cml1, s0, upssign1, [p2, #128]; vldb wl0, [p0], #32
  vlda.ups.2x cmh1, s0, upssign1, [p2, #192]; vldb x2, [p1], #64
  vlda.ups.2x cml2, s0, upssign1, [p4, #0]; vldb x3, [p1], m0
  vlda.ups.2x cmh2, s0, upssign1, [p4, #64]; vldb wl1, [p3], #32
  vlda.ups.2x cml3, s0, upssign1, [p4, #128]; vldb wl4, [p0], #32
  vlda.ups.2x cmh3, s0, upssign1, [p4, #192]; vldb x6, [p1], #64
  vldb x7, [p1], m0; add r5, r5, #-1
  vldb wl5, [p3], #32
.Lsteps:
  vldb wl0, [p0], #32; vmac dm0, dm0, x0, x2, r2
  vldb x2, [p1], #64; vmac dm1, dm1, x0, x3, r2
  vldb x3, [p1], m0; vmac dm2, dm2, x1, x2, r2
  vldb wl1, [p3], #32; vmac dm3, dm3, x1, x3, r2
  vldb wl4, [p0], #32; vmac dm0, dm0, x4, x6, r2
  vldb x6, [p1], #64; vmac dm1, dm1, x4, x7, r2
  vldb x7, [p1], m0; vmac dm2, dm2, x5, x6, r2
.Llast:
  vldb wl5, [p3], #32; vmac dm3, dm3, x5, x7, r2
  padda [p0], m1; vmac dm0, dm0, x0, x2, r2
  padda [p3], m1; vmac dm1, dm1, x0, x3, r2
  padda [p1], m2; vmac dm2, dm2, x1, x2, r2
  vmac dm3, dm3, x1, x3, r2
  vmac dm0, dm0, x4, x6, r2
  vmac dm1, dm1, x4, x7, r2
  vmac dm2, dm2, x5, x6, r2
  vmac dm3, dm3, x5, x7, r2
  nop
  nop
  vst.srs.2x cml0, s0, srssign1, [p2], #64
  vst.srs.2x cmh0, s0, srssign1, [p2], #64
  vst.srs.2x cml1, s0, srssign1, [p2], #64; jnz r5, #.Lcolumns
  vst.srs.2x cmh1, s0, srssign1, [p2], #64
  vst.srs.2x cml2, s0, srssign1, [p4], #64
  vst.srs.2x cmh2, s0, srssign1, [p4], #64
  vst.srs.2x cml3, s0, srssign1, [p4], #64
  vst.srs.2x cmh3, s0, srssign1, [p4], #64

  add r4, r4, #-1
  jnz r4, #.Lrows
  padda [p0], m3
  padda [p3], m3
  padda [p1], m1
  padda [p2], m3
  padda [p4], m3

  add r3, r3, #-1
  jnz r3, #.Lcall
  .rept 5
  nop
  .endr
  rel #LOCKS + 1, r1
  .rept 4
  nop
  .endr
  done
