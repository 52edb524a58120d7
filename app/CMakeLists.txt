find_package(CLI11 2.1 REQUIRED)

# A library, so that tests run commands with streams of their own.
add_library(shapewright_commands STATIC)
shapewright_sources(shapewright_commands cli/frame cli/commands)
target_link_libraries(shapewright_commands PUBLIC shapewright_core PRIVATE CLI11::CLI11)

add_executable(shapewright-cli)
shapewright_sources(shapewright-cli cli)
target_link_libraries(shapewright-cli PRIVATE shapewright_commands)
install(TARGETS shapewright-cli)

if(SHAPEWRIGHT_GUI)
    add_executable(shapewright)
    shapewright_sources(shapewright gui)
    target_link_libraries(shapewright PRIVATE shapewright_widgets)
    install(TARGETS shapewright)
endif()
