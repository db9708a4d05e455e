package org.spdi.cli.inspect;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import java.io.PrintWriter;

/** Prints the JSON of every command in the same style. */
final class JsonOutput {
  private JsonOutput() {}

  static void printJson(JsonElement json, PrintWriter out) {
    new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(json, out);
    out.println();
  }
}
