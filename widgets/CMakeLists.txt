add_library(shapewright_widgets STATIC)
set(folders common remote document values tensors overview config measure checks compare launch export repair shell)
shapewright_include_order(${folders})
shapewright_sources(shapewright_widgets ${folders})
# moc 6.4 cannot parse libstdc++'s <concepts>, and needs nothing from it.
set_target_properties(shapewright_widgets PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_compile_definitions(shapewright_widgets PUBLIC QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII)
target_link_libraries(shapewright_widgets PUBLIC shapewright_core Qt6::Widgets)

# Not qt_add_translations: it needs the whole of Qt's tools, and it changed its meaning in 6.7.
find_program(SHAPEWRIGHT_LRELEASE NAMES lrelease lrelease-qt6 lrelease6 NAMES_PER_DIR REQUIRED
    HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/shapewright_*.ts)
foreach(translation IN LISTS translations)
    string(REGEX REPLACE ".*/shapewright_(.*)\\.ts$" "\\1" language ${translation})
    set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/shapewright_${language}.qm)
    add_custom_command(OUTPUT ${catalogue} DEPENDS ${translation} VERBATIM
        COMMAND ${SHAPEWRIGHT_LRELEASE} -silent -nounfinished ${translation} -qm ${catalogue})
    list(APPEND catalogues ${catalogue})
    string(APPEND languages ":${language}")
endforeach()
qt_add_resources(shapewright_widgets translations PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogues})
target_compile_definitions(shapewright_widgets PRIVATE SHAPEWRIGHT_LANGUAGES="en${languages}")

# Help shows the manual with no browser and no network.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(shapewright_widgets manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/translations/README.md)
