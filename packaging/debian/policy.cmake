# Script: CPack runs it on the staged files, to arrange them as Debian's policy asks.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/shapewright)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

file(RENAME ${doc}/LICENSE ${doc}/copyright)
file(APPEND ${doc}/copyright "
Parts of CLI11, fmt, nlohmann/json, OpenSSL, PCRE2, tl::expected and UTF8-CPP are
compiled in. Their copyrights and licences are in notices.gz.
")
foreach(library libcli11-dev libfmt-dev nlohmann-json3-dev libssl-dev libpcre2-dev libexpected-dev libutfcpp-dev)
    file(READ /usr/share/doc/${library}/copyright notice)
    file(APPEND ${doc}/notices "==== ${library} ====\n\n${notice}\n")
endforeach()
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/changelog ${doc}/changelog)
file(CHMOD ${doc}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${doc}/changelog ${doc}/notices COMMAND_ERROR_IS_FATAL ANY)
