#include "negotiator/cedar/security/name_map.hpp"

#include <fmt/core.h>

#include <set>

#include "classad/byte_order_mark.hpp"
#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

using classad::MapFile;

constexpr std::string_view kMapFileKnob = "CERTIFICATE_MAPFILE";

/// A folder stands for its files, as LOCAL_CONFIG_DIR does.
std::set<std::filesystem::path> files_meant_by(const std::filesystem::path& path,
                                               const config::Configuration& configuration) {
  const RootAccess root;
  std::error_code error;
  const std::filesystem::directory_iterator folder{path, error};
  if (error) return {path};
  const auto excluded = configuration.text("LOCAL_CONFIG_DIR_EXCLUDE_REGEXP");
  std::set<std::filesystem::path> files;
  for (const auto& entry : folder) {
    if (excluded && classad::Pattern{*excluded}.matches(entry.path().filename().native())) continue;
    if (entry.is_regular_file(error)) files.insert(entry.path());
  }
  return files;
}

std::optional<Diagnostic> doubt_about(const MapFile::Rule& rule) {
  if (!is_method_name(rule.method)) {
    return Diagnostic{
        .message = fmt::format("this line of {} maps nobody: '{}' is no method of authentication",
                               kMapFileKnob, printable_excerpt(rule.method)),
        .fix = "begin it with a method, such as SSL or KERBEROS"};
  }
  if (!rule.surplus.empty()) {
    return Diagnostic{
        .message = fmt::format("this line of {} has more than three fields, and '{}' is ignored",
                               kMapFileKnob, printable_excerpt(rule.surplus)),
        .fix = "put a name that has blanks in double quotes"};
  }
  if (rule.lacks_group) {
    return Diagnostic{
        .message = fmt::format("this line of {} refers to a group that its pattern lacks", kMapFileKnob),
        .fix =
            "put the part that is meant in parentheses; under CERTIFICATE_MAPFILE_ASSUME_HASH_KEYS, write a "
            "pattern as /pattern/"};
  }
  return std::nullopt;
}

}  // namespace

NameMap::NameMap(const config::Configuration& configuration) {
  if (const auto file = configuration.text(kMapFileKnob)) read_file(*file, configuration, true);
}

void NameMap::read_file(const std::filesystem::path& file, const config::Configuration& configuration,
                        bool may_include) {
  if (const std::error_code error = why_unreadable(file)) {
    faults_.push_back(configuration.diagnostic(
        kMapFileKnob,
        fmt::format("{}: cannot read '{}': {}", kMapFileKnob, printable(file.native()), error.message()),
        error == std::errc::permission_denied
            ? "let parleyd's user read it; if root starts parleyd, check as root"
            : "correct the path"));
    return;
  }
  const auto keys = configuration.boolean("CERTIFICATE_MAPFILE_ASSUME_HASH_KEYS") ? MapFile::Keys::literal
                                                                                  : MapFile::Keys::patterns;
  const std::string text = read_secret(file);
  std::size_t number = 0;
  const auto report = [&](Diagnostic fault) {
    fault.place = {file, std::max<std::size_t>(number, 1)};
    fault.knob = kMapFileKnob;
    faults_.push_back(std::move(fault));
  };
  if (text.starts_with(classad::kByteOrderMark)) {
    report({.message = "HTCondor's daemons misread the first line of a map file with a byte-order mark",
            .fix = "save the file as UTF-8 without one"});
  }
  for (const std::string_view line : MapFile::lines_of(text)) {
    ++number;
    try {
      if (const auto included = MapFile::included_by(line)) {
        if (!may_include) throw InputError{{}, "an included file cannot include another"};
        for (const auto& each : files_meant_by(file.parent_path() / *included, configuration))
          read_file(each, configuration, false);
      } else if (const auto rule = map_.add_line(line, keys)) {
        if (const auto doubt = doubt_about(*rule)) report(*doubt);
      }
    } catch (const InputError& error) {
      const Diagnostic& fault = error.diagnostic();
      report({.message = fmt::format("this line of {} is passed over: {}", kMapFileKnob, fault.message),
              .fix = fault.fix.empty() ? "correct or remove it" : fault.fix});
    }
  }
}

std::optional<std::string> NameMap::look_up(Method method, std::string_view name) const {
  MapFile::Answer answer = map_.look_up(name_of(method), name);
  if (answer.gave_up)
    throw Error{fmt::format("{} takes too long to search for '{}'", kMapFileKnob, printable_excerpt(name))};
  return std::move(answer.text);
}

}  // namespace parley::cedar
