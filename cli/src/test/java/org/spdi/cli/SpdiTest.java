package org.spdi.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class SpdiTest {
  @Test
  void reportsOutOfMemoryInOneLine() {
    Runnable greedy =
        () -> {
          throw new OutOfMemoryError();
        };
    CommandLine line = Spdi.createCommandLine();
    line.addSubcommand("greedy", CommandSpec.wrapWithoutInspection(greedy));
    StringWriter err = new StringWriter();
    assertEquals(1, line.setErr(new PrintWriter(err)).execute("greedy"));
    assertEquals(1, err.toString().lines().count());
    CommandFixture.assertContains("spdi: out of memory", err.toString());
  }
}
