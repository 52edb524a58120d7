find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# Only SHA-256 is used. From the static library that is a few kilobytes; loading the shared one slows every start.
find_library(OPENSSL_CRYPTO_LIBRARY NAMES libcrypto.a crypto)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(utf8cpp REQUIRED)

file(GLOB_RECURSE knowledge CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.json)
set(embed ${PROJECT_SOURCE_DIR}/packaging/cmake/embed.cmake)
add_custom_command(OUTPUT resources.cpp DEPENDS ${knowledge} ${embed} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/resources
        -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/resources.cpp -P ${embed})

add_library(shapewright_core STATIC ${CMAKE_CURRENT_BINARY_DIR}/resources.cpp)
# A folder includes only the folders before it, except that platform implements remote/childprocess.h.
shapewright_sources(shapewright_core
    base
    files
    platform
    remote
    json
    safetensors
    roles
    tree
    weights
    layout
    config
    catalogue
    model
    quant
    drafters
    llm
    analysis
    overview
    values
    export
    repair
)
target_include_directories(shapewright_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(shapewright_core PUBLIC SHAPEWRIGHT_VERSION="${PROJECT_VERSION}"
    JSON_USE_IMPLICIT_CONVERSIONS=0)
target_link_libraries(shapewright_core PUBLIC nlohmann_json::nlohmann_json tl::expected Threads::Threads
    PRIVATE fmt::fmt-header-only OpenSSL::Crypto utf8cpp)
