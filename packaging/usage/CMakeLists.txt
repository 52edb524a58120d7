# Manual pages and shell completions, written from the CLI's own table of commands so that they cannot drift.
find_package(fmt 9 REQUIRED)

add_executable(shapewright-usage)
shapewright_sources(shapewright-usage .)
target_link_libraries(shapewright-usage PRIVATE shapewright_commands fmt::fmt-header-only)
target_compile_options(shapewright-usage PRIVATE -O0)
set_target_properties(shapewright-usage PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(program shapewright-cli shapewright)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${program})
    # The generator fills in USAGE.
    set(USAGE @USAGE@)
    configure_file(${program}.1.in ${file}.1.in @ONLY)
    list(APPEND templates ${file}.1.in)
    list(APPEND outputs ${file}.1 ${file}.bash ${file}.zsh ${file}.fish)
    if(TARGET ${program})
        install(FILES ${file}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
        install(FILES ${file}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
        install(FILES ${file}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _${program})
        install(FILES ${file}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
    endif()
endforeach()
install(FILES shapewright-measure.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
add_custom_command(OUTPUT ${outputs} COMMAND shapewright-usage DEPENDS shapewright-usage ${templates} VERBATIM)
add_custom_target(usage ALL DEPENDS ${outputs})
# So that `cmake --install` also works when only the programs were built.
add_dependencies(shapewright-cli usage)
