package org.spdi.conformance.hosts;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spdi.convert.ImageConverter;
import org.spdi.metrics.Psnr;

/** Every Java example in the manual compiles against the jars. {@link SparkIT} has Spark's. */
class ExamplesIT {
  static List<String> listExamples() throws IOException {
    List<String> examples = new ArrayList<>();
    for (Path page : DocExamples.listPages()) {
      examples.addAll(DocExamples.extractCodeBlocks(page, "java"));
    }
    examples.removeIf(example -> example.contains("org.apache.spark"));
    return examples;
  }

  @ParameterizedTest(name = "example {index}")
  @MethodSource("listExamples")
  void compilesExample(String example, @TempDir Path directory) throws IOException {
    List<Path> classPath = new ArrayList<>(ClassPaths.listPluginJars());
    classPath.add(ClassPaths.findCodeSource(ImageConverter.class));
    classPath.add(ClassPaths.findCodeSource(Psnr.class));
    DocExamples.compileExample(example, classPath, directory);
  }
}
