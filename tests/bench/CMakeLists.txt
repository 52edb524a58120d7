# Only `./dev bench` and `./dev conformance` build these.
add_executable(shapewright-bench-drafting EXCLUDE_FROM_ALL drafting.cpp)
target_link_libraries(shapewright-bench-drafting PRIVATE shapewright_drafting)

if(SHAPEWRIGHT_GUI)
    add_executable(shapewright-bench-window EXCLUDE_FROM_ALL window.cpp)
    target_link_libraries(shapewright-bench-window PRIVATE shapewright_widgets)
endif()
