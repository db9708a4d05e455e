package org.spdi.cli;

import static org.spdi.cli.console.Arguments.checkArgument;

import java.io.File;
import java.util.List;
import java.util.Objects;
import org.spdi.cli.console.Messages;
import org.spdi.cli.convert.ConvertCommand;
import org.spdi.cli.dictionary.DictionaryCommand;
import org.spdi.cli.inspect.CompareCommand;
import org.spdi.cli.inspect.InfoCommand;
import org.spdi.cli.papers.PapersCommand;
import org.spdi.cli.rd.RdCommand;
import org.spdi.cli.train.TrainCommand;
import picocli.AutoComplete.GenerateCompletion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;

/** The {@code spdi} command. */
@Command(
    name = "spdi",
    description = "Converts, measures and inspects SPDI images, and trains their dictionaries.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Spdi.VersionProvider.class,
    sortOptions = false,
    usageHelpAutoWidth = true,
    scope = ScopeType.INHERIT)
public final class Spdi {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ConvertCommand.class,
          InfoCommand.class,
          CompareCommand.class,
          RdCommand.class,
          TrainCommand.class,
          DictionaryCommand.class,
          PapersCommand.class,
          GenerateCompletion.class);

  private Spdi() {}

  /** Exits with 0 on success, 1 if the command failed, and 2 for a usage error. */
  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    System.exit(createCommandLine(args).execute(args));
  }

  /** Returns a parser that is ready to execute these arguments. */
  public static CommandLine createCommandLine(String... args) {
    CommandLine parser = new CommandLine(new Spdi());
    for (Class<?> command : selectCommands(args)) {
      parser.addSubcommand(command);
    }
    // A file name may begin with @.
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionStrategy(Spdi::executeCommand)
        .setParameterExceptionHandler((e, unused) -> handleUsageError(e))
        .setExecutionExceptionHandler(
            (e, command, unused) -> {
              Messages.printMessage(command.getErr(), Messages.describeError(e));
              return 1;
            });
  }

  // Reflecting on every command takes longer than a small conversion.
  private static List<Class<?>> selectCommands(String... args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0
          && command != GenerateCompletion.class
          && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  // picocli's exception handlers do not receive an OutOfMemoryError.
  private static int executeCommand(ParseResult parsed) {
    checkEncoding(parsed);
    try {
      int exitCode = new RunLast().execute(parsed);
      // PrintWriter and PrintStream record a write error instead of throwing it.
      for (CommandLine command : parsed.asCommandLineList()) {
        if (command.getOut().checkError() || System.out.checkError()) {
          Messages.printMessage(command.getErr(), "standard output: cannot be written");
          return 1;
        }
      }
      return exitCode;
    } catch (OutOfMemoryError e) {
      Messages.printMessage(parsed.commandSpec().commandLine().getErr(), Messages.describeError(e));
      return 1;
    }
  }

  // The JVM replaces bytes that the locale cannot decode, which would name a different file.
  private static void checkEncoding(ParseResult parsed) {
    List<CommandLine> commands = parsed.asCommandLineList();
    for (String argument : parsed.originalArgs()) {
      checkArgument(
          commands.get(commands.size() - 1).getCommandSpec(),
          !argument.contains("\ufffd") || new File(argument).exists(),
          "'"
              + argument
              + "' is not valid text in this locale; pass its directory, or use - and a redirection");
    }
  }

  private static int handleUsageError(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (!command.getSubcommands().isEmpty() && command.getUnmatchedArguments().isEmpty()) {
      command.usage(command.getErr());
    } else {
      String name = command.getCommandSpec().qualifiedName();
      Messages.printMessage(command.getErr(), e.getMessage() + " (see '" + name + " --help')");
    }
    return 2;
  }

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Spdi.class.getPackage().getImplementationVersion();
      return new String[] {"spdi " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
