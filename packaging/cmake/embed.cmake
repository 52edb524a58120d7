# Script: writes OUTPUT, a C++ table of every JSON and Python file under ROOT, for core/base/resources.h.
file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*.json ${ROOT}/*.py)
list(SORT names)
set(rows "")
foreach(name IN LISTS names)
    file(READ ${ROOT}/${name} content)
    string(APPEND rows "        {\"${name}\", R\"embedded(${content})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/base/resources.h\"

std::span<const sw::Resource> sw::resources()
{
    // The suffix gives each length: clang refuses to count this many characters at compile time.
    using namespace std::string_view_literals;
    static constexpr Resource kAll[] = {
${rows}    };
    return kAll;
}
")
