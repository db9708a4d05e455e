package org.spdi.conformance.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Programs that were written against the Javadoc of a release still compile and link. */
class ApiCompatibilityTest {
  @Test
  void retainsEverySignatureOfRelease1() throws IOException, ClassNotFoundException {
    List<String> expected;
    try (InputStream in = getClass().getResourceAsStream("signatures-1.0.0.txt")) {
      expected = new String(in.readAllBytes(), UTF_8).lines().toList();
    }
    Set<String> actual = new HashSet<>();
    for (String className :
        expected.stream().map(line -> line.split(" ", 2)[0]).distinct().toList()) {
      actual.addAll(ApiSignatures.listSignatures(Class.forName(className)));
    }
    assertEquals(
        List.of(), expected.stream().filter(line -> !actual.contains(line)).toList(), "missing");
  }
}
