package org.spdi.cli.papers;

import picocli.CommandLine.Command;

/** The parent of one command for each paper. */
@Command(
    name = "papers",
    description = "Reproduces the two papers that the codec is built on.",
    synopsisSubcommandLabel = "PAPER",
    subcommands = {AtomsCommand.class, TransformsCommand.class})
public final class PapersCommand {}
