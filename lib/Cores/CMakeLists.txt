set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

tessera_library(TesseraHost TesseraSupport TesseraDevice TesseraSim StaticLlvm Boost::context)
target_include_directories(TesseraHost PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
set_source_files_properties(Clang.cpp PROPERTIES COMPILE_DEFINITIONS
                            TESSERA_DEFAULT_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
# These have thread-local variables, and go into the XRT library.
set_source_files_properties(Fiber.cpp HostCore.cpp PROPERTIES COMPILE_OPTIONS -fPIC SKIP_PRECOMPILE_HEADERS ON)
# As one unit, our Instruction and ArrayType would hide LLVM's, and <elf.h> would clash with its ELF.h.
set_target_properties(TesseraHost PROPERTIES UNITY_BUILD OFF)
