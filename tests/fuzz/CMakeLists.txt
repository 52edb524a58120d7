# Every build compiles these, and the tests replay their seeds.
add_library(shapewright_fuzzing OBJECT)
shapewright_sources(shapewright_fuzzing .)
target_link_libraries(shapewright_fuzzing PUBLIC shapewright_core)

add_library(shapewright_fuzzer_entry OBJECT)
shapewright_sources(shapewright_fuzzer_entry libfuzzer)
target_link_libraries(shapewright_fuzzer_entry PUBLIC shapewright_core)

if(SHAPEWRIGHT_FUZZ)
    # Of the tests' support it takes only the models, which spares building the CLI.
    add_executable(shapewright-fuzzer
        ../support/drafters.cpp ../support/fixtures.cpp ../support/languagemodels.cpp ../support/memorystorage.cpp
        ../support/filledweights.cpp ../support/gguffiles.cpp ../support/packed.cpp ../support/torchfiles.cpp)
    target_link_libraries(shapewright-fuzzer PRIVATE shapewright_fuzzing shapewright_fuzzer_entry)
    target_link_options(shapewright-fuzzer PRIVATE -fsanitize=fuzzer)
else()
    target_compile_options(shapewright_fuzzing PRIVATE -O0)
endif()
