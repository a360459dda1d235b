add_executable(tessera Main.cpp)
target_link_libraries(tessera PRIVATE TesseraDriver)
# A fixed load address spares the loader MLIR's relocations on each start.
target_link_options(tessera PRIVATE -no-pie -Wl,--as-needed)
install(TARGETS tessera RUNTIME DESTINATION bin)

# One binary under several names.
foreach(name aie-opt aie-translate aiecc aiecc.py)
  add_custom_command(TARGET tessera POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E create_symlink tessera $<TARGET_FILE_DIR:tessera>/${name})
  install(FILES $<TARGET_FILE_DIR:tessera>/${name} DESTINATION bin)
endforeach()
