find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# Static libraries where there are any: we use little of these, and loading a shared one slows every start.
find_library(OPENSSL_CRYPTO_LIBRARY NAMES libcrypto.a crypto)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(PCRE2_LIBRARY NAMES libpcre2-8.a pcre2-8 REQUIRED)
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(utf8cpp REQUIRED)

file(GLOB_RECURSE knowledge CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.json ${PROJECT_SOURCE_DIR}/resources/*.py)
set(embed ${PROJECT_SOURCE_DIR}/packaging/cmake/embed.cmake)
add_custom_command(OUTPUT resources.cpp DEPENDS ${knowledge} ${embed} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/resources
        -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/resources.cpp -P ${embed})

# Each folder is a library that may include, and is linked to, only those before it.
set(folders base storage checkpoint formats inference evidence output)
shapewright_include_order(${folders} drafting)
foreach(folder IN LISTS folders)
    add_library(shapewright_${folder} STATIC)
    shapewright_source_tree(shapewright_${folder} ${folder})
    target_link_libraries(shapewright_${folder} PUBLIC ${previous} PRIVATE fmt::fmt-header-only utf8cpp)
    set(previous shapewright_${folder})
endforeach()
add_library(shapewright_core ALIAS ${previous})

target_sources(shapewright_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
target_include_directories(shapewright_base PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PCRE2_INCLUDE_DIR})
target_compile_definitions(shapewright_base PRIVATE PCRE2_CODE_UNIT_WIDTH=8
    PUBLIC SHAPEWRIGHT_VERSION="${PROJECT_VERSION}" JSON_USE_IMPLICIT_CONVERSIONS=0)
# Given by name, libyaml and zlib are archives in the static CLI and shared elsewhere, as Debian's policy asks.
target_link_libraries(shapewright_base PUBLIC nlohmann_json::nlohmann_json tl::expected Threads::Threads
    PRIVATE OpenSSL::Crypto ${PCRE2_LIBRARY} yaml z)
target_link_libraries(shapewright_formats PRIVATE z)

# Loading oneDNN takes longer than most commands do, so only shapewright-measure links this library.
find_library(DNNL_LIBRARY dnnl REQUIRED)
find_path(DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.hpp REQUIRED)
find_package(OpenMP REQUIRED)
add_library(shapewright_drafting STATIC)
shapewright_source_tree(shapewright_drafting drafting)
target_include_directories(shapewright_drafting SYSTEM PRIVATE ${DNNL_INCLUDE_DIR})
target_link_libraries(shapewright_drafting PUBLIC shapewright_evidence PRIVATE ${DNNL_LIBRARY} OpenMP::OpenMP_CXX)
# Sums and exponentials are vectorised only with these.
set_source_files_properties(drafting/network/vectormath.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")
