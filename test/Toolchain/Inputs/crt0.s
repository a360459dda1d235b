# Start-up code for the stand-in for Peano, and the intrinsics that the tests' cores call.
        .text
        .globl  __start, _main_init, acquire, release
__start:
        call    _main_init

        .type   _main_init, @function
_main_init:
        call    main
        .size   _main_init, . - _main_init

acquire:
release:
        ret

        .section .stack_sizes, "o", @progbits, .text
        .word   _main_init
        .uleb128 64
