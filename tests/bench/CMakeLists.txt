# Only `./dev bench` builds it.
add_executable(shapewright-bench-window EXCLUDE_FROM_ALL window.cpp)
target_link_libraries(shapewright-bench-window PRIVATE shapewright_widgets)
