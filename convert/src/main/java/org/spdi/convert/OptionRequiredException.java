package org.spdi.convert;

import java.io.IOException;

/** Thrown if the output cannot store part of the input, and no option permits discarding it. */
public final class OptionRequiredException extends IOException {
  private static final long serialVersionUID = 1L;

  /** The option that permits the loss. */
  public enum Option {
    /** The input is an animation: {@link ConvertOptions#withFrame}. */
    FRAME("select one with withFrame"),
    /** The input has several pages, and the format stores one: {@link ConvertOptions#withPage}. */
    PAGE("select one with withPage"),
    /** The format cannot store the transparency: {@link ConvertOptions#withBackground}. */
    BACKGROUND("select a color with withBackground"),
    /**
     * The target size is too small for an image with metadata: {@link ConvertOptions#withStrip}.
     */
    STRIP("withStrip removes its metadata");

    private final String remedy;

    Option(String remedy) {
      this.remedy = remedy;
    }
  }

  private final Option option;
  private final String problem;

  /** Creates an exception whose message is {@code problem}, followed by the option's name. */
  public OptionRequiredException(Option option, String problem) {
    super(problem + "; " + option.remedy);
    this.option = option;
    this.problem = problem;
  }

  /** Returns the option that permits the loss. */
  public Option getOption() {
    return option;
  }

  /** Returns the message without the option's name. */
  public String getProblem() {
    return problem;
  }
}
