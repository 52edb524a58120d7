set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME shapewright)
# The format demands an address and the project has none, so this one is at a reserved domain.
set(CPACK_PACKAGE_CONTACT "The Shapewright authors <shapewright@example.org>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer of model checkpoints that writes their config.json")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/policy.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Shapewright opens a model checkpoint, shows what is in it, and writes
the config.json that it should have come with. Every value says how it is
known, and a guess is never shown as a fact. It covers speculative-decoding
drafters and language models, on this machine or on a server over SSH.

This package holds the window, shapewright, and the command-line program,
shapewright-cli.]])
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platform plugins at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "curl, openssh-client, fonts-noto-cjk | fonts-wqy-microhei, qt6-translations-l10n, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ssh-askpass)

include(CPack)
