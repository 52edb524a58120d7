# Script: fails if the product under ROOT includes a system header, or asks which system it is on, outside
# core/platform. Standard C++ and Qt headers have no ".h", so any other but our libraries' is the system's.
file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/app/* ${ROOT}/core/* ${ROOT}/widgets/*)
list(FILTER sources INCLUDE REGEX "\\.(cpp|h)$")
set(seen_in_platform FALSE)
foreach(source IN LISTS sources)
    file(STRINGS ${ROOT}/${source} lines
        REGEX "^ *# *(include *<.*\\.h>|(el)?if.*(__linux|__unix|__APPLE|__GLIBC__|_WIN32|Q_OS_))")
    list(FILTER lines EXCLUDE REGEX "<(fmt/|openssl/|utf8)")
    if(lines AND source MATCHES "^core/platform/")
        set(seen_in_platform TRUE)
    elseif(lines)
        message(SEND_ERROR "${source} has ${lines}. Move that code to core/platform.")
    endif()
endforeach()
if(NOT seen_in_platform)
    message(SEND_ERROR "No system header was seen even in ${ROOT}/core/platform, so this check is broken.")
endif()
