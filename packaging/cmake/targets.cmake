# Gives TARGET the project's warnings and every source file of the folders named after it.
# In a unity build each folder is one translation unit, so the large JSON and Qt headers are parsed once a folder.
function(shapewright_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        get_filename_component(group ${folder} ABSOLUTE)
        get_filename_component(group ${group} NAME)
        target_sources(${target} PRIVATE ${sources})
        if(sources)
            set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # Designated initialisers leave members at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers $<$<BOOL:${SHAPEWRIGHT_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC reports every type of an unnamed namespace that a unity build includes, and GCC 12 misreads
        # std::string concatenation (GCC bug 105651).
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-restrict)
    endif()
endfunction()

# The same for FOLDER and every folder below it.
function(shapewright_source_tree target folder)
    file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    list(TRANSFORM folders REPLACE "/[^/]*$" "")
    list(REMOVE_DUPLICATES folders)
    shapewright_sources(${target} ${folders})
endfunction()

# Declares that each of these folders may include only those declared before it. tests/layering.cmake checks that.
function(shapewright_include_order)
    file(RELATIVE_PATH here ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM ARGN PREPEND ${here}/)
    set_property(GLOBAL APPEND PROPERTY SHAPEWRIGHT_INCLUDE_ORDER ${ARGN})
endfunction()
