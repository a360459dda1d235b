# The build of `make sanitize` and `make fuzz`.

# The run-time library is shared, since programs that were built without it load the XRT library.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                OUTPUT_VARIABLE TESSERA_ASAN_LIBRARY OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET TESSERA_ASAN_LIBRARY PARENT_PATH asan_folder)

set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -fno-sanitize-coverage=stack-depth -O1 -gline-tables-only
                    -fno-omit-frame-pointer -UNDEBUG -D_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers} -shared-libsan -Wl,-rpath,${asan_folder})
