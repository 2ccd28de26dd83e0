#include "config/loader.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <set>

#include "classad/pattern.hpp"
#include "config/constant.hpp"
#include "config/host.hpp"
#include "config/source.hpp"

namespace parley::config {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> main_file(const LoadOptions& options) {
  if (options.file) return options.file;
  if (const char* named = std::getenv("CONDOR_CONFIG"); named != nullptr && *named != '\0') {
    return std::string_view{named} == "ONLY_ENV" ? std::nullopt : std::optional<fs::path>{named};
  }
  for (const char* usual : {"/etc/condor/condor_config", "/usr/local/etc/condor_config"}) {
    if (!is_missing(usual)) return usual;
  }
  if (const fs::path home = detected("TILDE"); !home.empty() && !is_missing(home / "condor_config")) {
    return home / "condor_config";
  }
  if (!options.required) return std::nullopt;
  throw InputError{
      {},
      "no configuration was found: give --config, set CONDOR_CONFIG, or create /etc/condor/condor_config"};
}

class Loader {
 public:
  Loader(Contents& contents, std::optional<Release> release)
      : macros_{contents.macros}, reader_{contents, release} {}

  void read_main(const fs::path& file) {
    macros_.provide("CONFIG_ROOT", file.has_parent_path() ? file.parent_path() : ".");
    reader_.read_source(file.native(), {});
  }

  void read_local() {
    const std::string folders = reader_.value("LOCAL_CONFIG_DIR");
    read_folders(folders);
    read_local_files();
    if (const std::string changed = reader_.value("LOCAL_CONFIG_DIR"); changed != folders)
      read_folders(changed);
  }

  void read_environment() {
    constexpr std::string_view kPrefix = "_CONDOR_";
    for (char** entry = environ; *entry != nullptr; ++entry) {
      const std::string_view text = *entry;
      const auto equals = text.find('=');
      if (!ascii::istarts_with(text, kPrefix) || equals == std::string_view::npos) continue;
      const std::string_view name = text.substr(kPrefix.size(), equals - kPrefix.size());
      if (name.empty()) continue;
      reader_.assign(name, ascii::trim(text.substr(equals + 1)),
                     {fmt::format("environment variable {}", text.substr(0, equals))});
    }
  }

 private:
  void read_folders(const std::string& folders) {
    const Place place = macros_.place_of("LOCAL_CONFIG_DIR");
    for (const std::string_view folder : ascii::items(folders)) {
      for (const std::string& file : files_in(folder, place)) reader_.read_source(file, place);
    }
  }

  std::set<std::string> files_in(const fs::path& folder, const Place& place) {
    std::set<std::string> files;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator{folder, error}) {
      if (std::error_code dangling; entry.is_regular_file(dangling)) files.insert(entry.path());
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
      throw InputError{place, fmt::format("cannot read '{}': {}", folder.native(), error.message())};
    }
    drop_excluded(files);
    return files;
  }

  void drop_excluded(std::set<std::string>& files) {
    constexpr std::string_view kKnob = "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP";
    const std::string exclusion = files.empty() ? "" : reader_.value(kKnob);
    if (exclusion.empty()) return;
    try {
      const classad::Pattern excluded{exclusion, ""};
      std::erase_if(files, [&](const fs::path& file) { return excluded.matches(file.filename().native()); });
    } catch (const InputError& error) {
      throw InputError{Diagnostic{macros_.place_of(kKnob),
                                  fmt::format("{}: {}", kKnob, error.diagnostic().message),
                                  std::string{kKnob}}};
    }
  }

  /// As in HTCondor, a file may change LOCAL_CONFIG_FILE. Reading then goes on with those files of the new
  /// list that have not been read yet.
  void read_local_files() {
    constexpr std::string_view kKnob = "LOCAL_CONFIG_FILE";
    const bool required = requires_local_files();
    std::set<std::string, std::less<>> done;
    for (std::string list, latest = reader_.value(kKnob); latest != list;) {
      list = latest;
      const Place place = macros_.place_of(kKnob);
      const std::string_view trimmed = ascii::trim(list);
      for (const auto source : trimmed.ends_with('|') ? std::vector{trimmed} : ascii::items(list)) {
        if (!done.emplace(source).second) continue;
        reader_.read_source(source, place, required);
        latest = reader_.value(kKnob);
        if (latest != list) break;
      }
    }
  }

  bool requires_local_files() {
    const std::string setting = reader_.value("REQUIRE_LOCAL_CONFIG_FILE");
    return truth_word(ascii::trim(setting)).value_or(setting != "0");
  }

  MacroTable& macros_;
  Reader reader_;
};

Contents read_contents(const LoadOptions& options, std::optional<Release> release) {
  Contents contents{MacroTable{options.local_name}};
  Loader loader{contents, release};
  if (const auto file = main_file(options)) {
    loader.read_main(*file);
    loader.read_local();
  }
  contents.before_environment = contents.macros.without_prefixes();
  loader.read_environment();
  return contents;
}

}  // namespace

Contents load_contents(const LoadOptions& options) {
  Contents contents = read_contents(options, std::nullopt);
  const std::optional<Release> installed = Reader{contents}.find_release();
  const Release release = installed.value_or(kAssumedRelease);
  // A statement may have needed the release before a later one said where HTCondor is.
  if (contents.release && contents.release != release) contents = read_contents(options, release);
  contents.macros.provide("CONDOR_VERSION", release_text(release));
  if (!installed && contents.first_test_of_release) {
    contents.warnings.push_back(
        {.place = *contents.first_test_of_release,
         .message = fmt::format("no HTCondor was found, so conditions take its version to be {}",
                                release_text(release)),
         .fix = "run this where HTCondor is installed, or point RELEASE_DIR to it"});
  }
  return contents;
}

}  // namespace parley::config
