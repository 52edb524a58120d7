option(SHAPEWRIGHT_FUZZ "Link the libFuzzer program, which needs the fuzz preset's flags" OFF)

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(shapewright_test_support STATIC)
shapewright_sources(shapewright_test_support support)
target_link_libraries(shapewright_test_support PUBLIC shapewright_commands)
target_compile_definitions(shapewright_test_support PRIVATE SHAPEWRIGHT_SSHD_DIR="${PROJECT_SOURCE_DIR}/build/sshd")

add_subdirectory(fuzz)
add_subdirectory(bench)

# Optimising the tests themselves would double the build for nothing.
add_compile_options(-O0)

add_executable(shapewright-tests)
foreach(folder core app hardening)
    shapewright_source_tree(shapewright-tests ${folder})
endforeach()
target_link_libraries(shapewright-tests PRIVATE shapewright_test_support shapewright_fuzzing shapewright_drafting
    GTest::gtest_main)
target_compile_definitions(shapewright-tests PRIVATE SHAPEWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SHAPEWRIGHT_CLI_PATH="$<TARGET_FILE:shapewright-cli>")
add_dependencies(shapewright-tests shapewright-cli)
set_target_properties(shapewright-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Commands run inside the tests' process, and look for this program beside it.
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/shapewright-measure ${CMAKE_CURRENT_BINARY_DIR}/shapewright-measure
    SYMBOLIC)
gtest_discover_tests(shapewright-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
get_property(order GLOBAL PROPERTY SHAPEWRIGHT_INCLUDE_ORDER)
list(JOIN order , order)
add_test(NAME Layering.IncludesPointOnlyUpward
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DORDER=${order} -P ${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake)

if(SHAPEWRIGHT_GUI)
    add_subdirectory(widgets)
endif()
