#include "fabricsim/scenarios/cli/arguments.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "fabricsim/scenarios/cli/job.hpp"

namespace fabricsim {
namespace {

CLI::Option* addOption(CLI::App& command, const Option& option) {
  if (option.form == Option::Form::Switch) {
    return command.add_flag("--" + option.name)->description(option.help);
  }
  if (option.form == Option::Form::Positional) {
    return command.add_option(option.name)
        ->description(option.help)
        ->expected(0, CLI::detail::expected_max_vector_size)
        ->allow_extra_args();
  }
  const std::string fallback = join(option.current(), " ");
  return command.add_option("--" + option.name)
      ->description(option.help + (fallback.empty() ? "" : " [" + fallback + "]"))
      ->type_name(option.placeholder)
      ->multi_option_policy(option.form == Option::Form::List ? CLI::MultiOptionPolicy::TakeAll
                                                              : CLI::MultiOptionPolicy::TakeLast);
}

CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& help,
                     const std::string& example) {
  return app.add_subcommand(name, help)
      ->allow_extras()
      ->footer(fmt::format("Example:\n  fabricsim {} {}", name, example));
}

void addCommands(CLI::App& app, const Catalog& catalog, std::vector<std::string>& scenarios) {
  CLI::App* run = addCommand(app, std::string(runCommand),
                             "Run TOML scenarios; any study's flag overrides the key of its name",
                             "scenarios/fig2.toml --fault-sets 50 --out results");
  run->add_option("scenarios", scenarios, "Scenario files")->type_name("");
  OptionSet shownForRun;
  CallSettings settings;
  settings.declare(shownForRun);

  for (const StudyEntry& entry : catalog.studies.entries()) {
    CLI::App* command = addCommand(app, entry.name, entry.help, entry.example);
    const Job job(entry);
    for (const Option& option : job.options().all()) {
      addOption(*command, option);
      if (option.form != Option::Form::Positional &&
          run->get_option_no_throw("--" + option.name) == nullptr) {
        const bool shown = option.name == "out" || shownForRun.find(option.name) != nullptr;
        addOption(*run, option)->group(shown ? "Options" : "");
      }
    }
  }
}

void rejectUnknownCommand(const std::string& word, const Catalog& catalog) {
  std::vector<std::string> commands = catalog.studies.names();
  commands.emplace_back(runCommand);
  if (word.empty() || word.starts_with('-') || word == "help") {
    throw InputError("a command must come first, one of: {}; 'fabricsim --help' tells more",
                     join(commands, ", "));
  }
  throw InputError("{}", unknownNameMessage("command", word, commands));
}

void rejectLeftovers(const CLI::App& command) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      flags.push_back("--" + name);
    }
  }
  for (const std::string& word : command.remaining()) {
    if (word == "--") {
      continue;
    }
    if (word.starts_with('-')) {
      throw InputError("{}", unknownNameMessage("option", word.substr(0, word.find('=')), flags));
    }
    throw InputError("{} does not take '{}'", command.get_name(), word);
  }
}

}  // namespace

std::optional<Arguments> parseArguments(int argc, const char* const* argv, const Catalog& catalog) {
  Arguments arguments;
  CLI::App app("Simulates packets and faults in interconnection networks.", "fabricsim");
  app.set_version_flag("--version", "fabricsim " FABRICSIM_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  addCommands(app, catalog, arguments.scenarios);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }
  if (app.get_subcommands().empty() || !app.remaining().empty()) {
    rejectUnknownCommand(app.remaining().empty() ? "" : app.remaining().front(), catalog);
  }

  const CLI::App& command = *app.get_subcommands().front();
  rejectLeftovers(command);
  arguments.command = command.get_name();
  for (const CLI::Option* option : command.get_options()) {
    if (option->count() > 0 && option->get_single_name() != "scenarios") {
      arguments.given[option->get_single_name()] = option->reduced_results();
    }
  }
  return arguments;
}

}  // namespace fabricsim
