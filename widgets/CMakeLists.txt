add_library(shapewright_widgets STATIC)
# A folder includes only the folders before it.
shapewright_sources(shapewright_widgets
    common
    remote
    document
    tensors
    overview
    config
    export
    repair
    values
    shell
)
# moc 6.4 cannot parse libstdc++'s <concepts>, and needs nothing from it.
set_target_properties(shapewright_widgets PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_compile_definitions(shapewright_widgets PUBLIC QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII)
target_link_libraries(shapewright_widgets PUBLIC shapewright_core Qt6::Widgets)
