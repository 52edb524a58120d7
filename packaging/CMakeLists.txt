# What is installed beside the programs, and how CPack makes a .deb of it all.
add_subdirectory(usage)

install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
if(SHAPEWRIGHT_GUI)
    install(FILES desktop/shapewright.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES desktop/org.example.shapewright.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    install(FILES desktop/shapewright.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ../resources/icons/shapewright.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    include(debian/cpack.cmake)
endif()
