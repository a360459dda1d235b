// All that host-compiled code and the simulator know of each other. This header is C and C++.
//
// Host code imports these symbols, and the loader binds them anew in each core's copy. Every
// compiled function refers to TESSERA_CORE, whose name carries the version, so code that was built
// for another version is refused by name. Raise the version when a symbol changes its meaning.
#pragma once

#include <stdint.h>

#define TESSERA_CORE __tessera_core_v1
#define TESSERA_CASCADE_WORDS 16
/// Places in TesseraCoreState::control.
#define TESSERA_ROUNDING 6
#define TESSERA_SATURATION 9

#ifdef __AIE_ARCH__
/// The most alignment that a core needs of a vector. It is not left in compiled code.
__attribute__((used)) static const uint32_t
    tesseraWidestAccess __asm__("tessera.widest_access") = __AIE_ARCH__ == 20 ? 32 : 64;
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The state of one core that compiled code reads and writes directly.
struct TesseraCoreState {
  /// Estimated cycles since the last call into the simulator.
  uint64_t cycles;
  /// Those among them in which the vector unit worked.
  uint64_t vectorCycles;
  /// The control registers that hold the rounding and saturation modes, among others.
  uint32_t control[32];
};

extern struct TesseraCoreState TESSERA_CORE;

/// Lets the rest of the array catch up. Each call below does that too.
void __tessera_yield(void);

/// Lock ids count from the core's south window. A negative value acquires "greater or equal".
void __tessera_acquire(int32_t lock, int32_t value);
void __tessera_release(int32_t lock, int32_t value);

void __tessera_put_stream(uint32_t word, int32_t last);
/// The word is in the low half, and TLAST is bit 32.
uint64_t __tessera_get_stream(void);

/// Both move TESSERA_CASCADE_WORDS words.
void __tessera_put_cascade(const void *words);
void __tessera_get_cascade(void *words);

/// Raises INSTR_EVENT_0 or INSTR_EVENT_1.
void __tessera_event(int32_t which);

/// The processor bus. Offsets count from the start of the core's tile.
uint32_t __tessera_read_register(uint32_t offset);
void __tessera_write_register(uint32_t offset, uint32_t value);

/// The tile's column in the upper half, and its row in the lower.
int32_t __tessera_core_id(void);
/// Stops the core until it is reset.
__attribute__((noreturn)) void __tessera_done(void);

/// Says which op of the core's body comes next, for reports.
void __tessera_at(int32_t site);

/// Ends the run. `format` says what the kernel does, with {0} and {1} for the numbers. `file` is
/// the kernel's source, or null.
__attribute__((noreturn, cold)) void
__tessera_fault(const char *format, int32_t first, int32_t second, const char *file, int32_t line);

/// Tells the cost model what a function of the AIE API keeps busy. The arguments are constants, and
/// no call is left in compiled code.
void __tessera_cost(uint32_t vectorCycles, uint32_t loads, uint32_t stores);

/// What `aie.debug` prints.
void __tessera_debug(int32_t value);

#ifdef __cplusplus
}
#endif
