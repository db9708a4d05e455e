/** The {@code spdi} command. Each subcommand has a package, and docs/cli.md is the manual. */
package org.spdi.cli;
