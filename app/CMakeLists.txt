find_package(CLI11 2.1 REQUIRED)

# A library, so that tests run commands with streams of their own.
add_library(shapewright_commands STATIC)
shapewright_sources(shapewright_commands cli/frame cli/commands)
target_link_libraries(shapewright_commands PUBLIC shapewright_core PRIVATE CLI11::CLI11)

add_executable(shapewright-cli)
shapewright_sources(shapewright-cli cli)
target_link_libraries(shapewright-cli PRIVATE shapewright_commands)
install(TARGETS shapewright-cli)

add_executable(shapewright-measure)
shapewright_sources(shapewright-measure measure)
target_link_libraries(shapewright-measure PRIVATE shapewright_drafting)
add_dependencies(shapewright-cli shapewright-measure)
install(TARGETS shapewright-measure)

# For the archive. The linker warns of each call, such as getpwuid, that would load a library at run time.
add_executable(shapewright-cli-static EXCLUDE_FROM_ALL)
shapewright_sources(shapewright-cli-static cli)
target_link_libraries(shapewright-cli-static PRIVATE shapewright_commands)
target_link_options(shapewright-cli-static PRIVATE -static -s LINKER:--gc-sections,--fatal-warnings)
set_target_properties(shapewright-cli-static PROPERTIES OUTPUT_NAME shapewright-cli
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/static)

if(SHAPEWRIGHT_GUI)
    add_executable(shapewright)
    shapewright_sources(shapewright gui)
    target_link_libraries(shapewright PRIVATE shapewright_widgets)
    add_dependencies(shapewright shapewright-measure)
    # Once installed, it must still find a Qt that is not the system's.
    set_target_properties(shapewright PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS shapewright)
endif()
