package org.spdi.cli.console;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --threads} option of the commands that use every core. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ThreadsOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use (default: one for each core). Results do not depend on it.")
  private int count = Runtime.getRuntime().availableProcessors();

  /** Returns the number of threads. */
  public int getThreadCount() {
    Arguments.checkArgument(command, count >= 1, "--threads must be >= 1, got " + count);
    return count;
  }
}
