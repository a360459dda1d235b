// The program of scale.mlir's core, for either architecture: b = a * factor, on each launch.
.set OWN, 0x70000
.set LOCKS, 48

.globl start
start:
  mova r0, #-1; movx r1, #1
  movxm p2, #OWN + 0x600
  acq #LOCKS + 4, r0
  .rept 4
  nop
  .endr
  lda r2, [p2, #0]
.p2align 4
.Lforever:
  jl #scale
  .rept 5
  nop
  .endr
  .p2align 4
  j #.Lforever
  .rept 5
  nop
  .endr

.p2align 4
.globl scale
scale:
  acq #LOCKS + 1, r0
  movxm p0, #OWN + 0x400
  movxm p1, #OWN + 0x500
  nop
  acq #LOCKS + 2, r0
  .rept 4
  nop
  .endr
  .rept 4
  lda r3, [p0], #4
  .rept 6
  nop
  .endr
  mul r3, r3, r2
  nop
  st r3, [p1], #4 // STORE
  .endr
  ret lr
  rel #LOCKS + 0, r1
  nop
  nop
  nop
  rel #LOCKS + 3, r1
