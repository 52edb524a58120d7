find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Each test class registers itself (see windowfixture.h), and is named after its file.
add_executable(shapewright-window-tests)
shapewright_sources(shapewright-window-tests .)
target_link_libraries(shapewright-window-tests PRIVATE shapewright_widgets shapewright_test_support Qt6::Test)
set_target_properties(shapewright-window-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

add_dependencies(shapewright-window-tests shapewright-measure)
file(CREATE_LINK ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/shapewright-measure ${CMAKE_CURRENT_BINARY_DIR}/shapewright-measure
    SYMBOLIC)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *test.cpp)
list(TRANSFORM suites REPLACE "\\.cpp$" "")
foreach(suite IN LISTS suites)
    add_test(NAME window.${suite} COMMAND shapewright-window-tests ${suite})
    set_tests_properties(window.${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 300)
endforeach()
