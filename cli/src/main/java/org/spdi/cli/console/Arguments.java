package org.spdi.cli.console;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Validation of command-line arguments. */
public final class Arguments {
  private Arguments() {}

  /** Throws a usage error (exit code 2) with {@code message} if {@code condition} is false. */
  public static void checkArgument(CommandSpec command, boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(command.commandLine(), message);
    }
  }

  /** Returns whether {@code option} appears on the command line. */
  public static boolean isOptionSet(CommandSpec command, String option) {
    return command.commandLine().getParseResult().hasMatchedOption(option);
  }
}
