#include "core/storage/fileerrors.h"

namespace sw {

Text causeText(std::error_code cause)
{
    const std::vector<std::pair<std::errc, Text>> usual = {
        {std::errc::no_such_file_or_directory, say("No such file or directory")},
        {std::errc::permission_denied, say("Permission denied")},
        {std::errc::operation_not_permitted, say("Operation not permitted")},
        {std::errc::operation_not_supported, say("Operation not supported")},
        {std::errc::no_space_on_device, say("No space left on device")},
        {std::errc::read_only_file_system, say("Read-only file system")},
        {std::errc::file_too_large, say("File too large")},
        {std::errc::filename_too_long, say("File name too long")},
        {std::errc::is_a_directory, say("Is a directory")},
        {std::errc::not_a_directory, say("Not a directory")},
        {std::errc::too_many_symbolic_link_levels, say("Too many levels of symbolic links")},
        {std::errc::too_many_files_open, say("Too many open files")},
        {std::errc::invalid_argument, say("Invalid argument")},
        {std::errc::io_error, say("Input/output error")},
    };
    for (const auto& [error, words] : usual) {
        if (cause == error)
            return words;
    }
    return Text::literal(cause.message());
}

Finding readError(const std::string& path, std::error_code cause, const Text& words)
{
    if (cause == std::errc::no_such_file_or_directory)
        return noSuchPath(path);
    const Text remedy = cause == std::errc::permission_denied
                            ? say("Give your user read access to it and to the folders above it.")
                            : say("Check the path and the disk, then try again.");
    return Finding::error(Code::Unreadable, say("Cannot read %1: %2.", path, words.empty() ? causeText(cause) : words),
                          remedy)
        .inFile(path);
}

Finding writeError(const std::string& path, std::error_code cause, const Text& words)
{
    if (cause == std::errc::file_exists)
        return fileExists(path);
    Text remedy = say("Choose a folder that you can write to.");
    if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large)
        remedy = say("Free some space, or choose another disk.");
    else if (cause == std::errc::no_such_file_or_directory)
        remedy = say("Create the folder first, or choose one that exists.");
    return Finding::error(
               Code::WriteFailed,
               say("Cannot write %1: %2. Nothing was replaced.", path, words.empty() ? causeText(cause) : words),
               remedy)
        .inFile(path);
}

Finding noSuchPath(const std::string& path)
{
    return Finding::error(Code::NoSuchPath, say("%1 does not exist.", path), say("Check the spelling of the path."))
        .inFile(path);
}

Finding fileExists(const std::string& path)
{
    return Finding::error(Code::FileExists, say("%1 already exists.", path), say("Choose another name, or replace it."))
        .inFile(path)
        .offering(action::ReplaceFile{});
}

Finding notOrdinaryFile(const std::string& path)
{
    return Finding::error(Code::Unreadable, say("%1 is not an ordinary file.", path),
                          say("Name a file on a disk, not a folder, a pipe or a device."))
        .inFile(path);
}

Finding fileChanged(const std::string& path)
{
    return Finding::error(Code::FileChanged, say("%1 was changed or removed after it was opened.", path),
                          say("Wait until nothing writes to it, then open it again."))
        .inFile(path);
}

Finding noWeights()
{
    return Finding::error(Code::NoWeights, say("The example is only a list of tensors, with no weights."),
                          say("Open a real checkpoint for this."));
}

Finding danglingLink(const std::string& path, const std::string& linkTarget)
{
    return Finding::error(Code::DanglingLink, say("%1 is a link to %2, which leads to no file.", path, linkTarget),
                          say("A Hugging Face snapshot needs its blobs folder: copy with links followed (cp -L), "
                              "mount the whole cache, or download again."))
        .inFile(path);
}

} // namespace sw
